project:
  type: website

format:
  html:
    theme:
      light: default
      dark: darkly
    toc: true
    html-math-method: mathml
    code-overflow: wrap
    grid: { body-width: 1000px }

website:
  navbar:
    search: true
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - index.ipynb
      - tour.ipynb
      - { section: Guides, contents: guides/* }
      - { section: Reference, contents: reference/* }
      - { section: Foundations, contents: foundations/* }
      - { section: Signals, contents: signals/* }
      - { section: The recogniser, contents: asr/* }
      - { section: Speaking rate, contents: speed/* }
      - { section: Prosody, contents: prosody/* }
      - { section: The voice, contents: tts/* }
      - { section: Workflows, contents: workflows/* }
      - { section: Training tasks, contents: tasks/* }
      - { section: Explorers, contents: explorers/* }
      - { section: Interfaces, contents: interfaces/* }
      - { section: Recipes, contents: recipes/* }
      - { section: Benchmarks, contents: benchmarks/*.ipynb }

metadata-files: [nbdev.yml]
