"""What a user's type checker must see of the public names. mypy reads this; nothing runs it."""

from typing import assert_type

import pandas as pd

import speechnb as sn

audio = assert_type(sn.load_audio("talk.m4a"), sn.Audio)
assert_type(sn.transcribe(audio), sn.Transcript)
assert_type(sn.transcribe([audio, "talk.m4a"]), list[sn.Transcript])
assert_type(sn.speak("Hello there."), sn.Audio)
assert_type(sn.speak(["Hello.", "Goodbye."]), list[sn.Audio])

corpus = assert_type(sn.prepare("recordings", "corpus"), sn.Corpus)
assert_type(sn.train("asr", corpus, "my-recogniser", epochs=1), sn.SpeechLLM)
voice = assert_type(sn.train("voice", corpus, "my-voice"), sn.CodecTTS)
measures: pd.DataFrame = sn.evaluate(voice, corpus)
