"""pipecat at its defaults, on the benchmark's engines and audio socket."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator

from loguru import logger

# Before the imports below, which log as they load.
logger.remove()
logger.add(sys.stderr, level="WARNING")

import aiohttp
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    BotStoppedSpeakingFrame,
    Frame,
    InputAudioRawFrame,
    InterruptionFrame,
    OutputAudioRawFrame,
    OutputTransportMessageUrgentFrame,
    TranscriptionFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.serializers.base_serializer import FrameSerializer
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.settings import STTSettings, TTSSettings
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.transports.websocket.client import WebsocketClientParams, WebsocketClientTransport
from pipecat.utils.time import time_now_iso8601
from pipecat.workers.runner import WorkerRunner

MICROPHONE_RATE = 16_000
SPEECH_RATE = 22_050


def setting(name: str) -> str:
    return os.environ.get(name) or sys.exit(f"The pipecat peer needs the environment variable {name}.")


class SharedTranscription(SegmentedSTTService):
    """The base class marks each transcript final, so no turn waits out the STT timeout."""

    def __init__(self, engines: aiohttp.ClientSession) -> None:
        super().__init__(settings=STTSettings(model=None, language=None))
        self._engines = engines

    @property
    def wants_wav_segments(self) -> bool:
        return False

    async def run_stt(self, audio: bytes) -> AsyncGenerator[Frame, None]:
        async with self._engines.post("/transcribe", data=audio) as response:
            text = (await response.json())["text"].strip()
        if text:
            yield TranscriptionFrame(text, self._user_id, time_now_iso8601())


class SharedSynthesis(TTSService):
    def __init__(self, engines: aiohttp.ClientSession) -> None:
        settings = TTSSettings(model=None, voice=None, language=None)
        super().__init__(push_start_frame=True, push_stop_frames=True, settings=settings)
        self._engines = engines

    async def run_tts(self, text: str, context_id: str) -> AsyncGenerator[Frame, None]:
        async with self._engines.post("/synthesize", json={"text": text}) as response:
            chunks = response.content.iter_chunked(self.chunk_size)
            async for frame in self._stream_audio_frames_from_iterator(chunks, context_id=context_id):
                yield frame


class Signal(OutputTransportMessageUrgentFrame):
    """A text message to the driver."""


class SocketSerializer(FrameSerializer):
    def __init__(self) -> None:
        super().__init__()
        self.reset_asked = asyncio.Event()

    async def serialize(self, frame: Frame) -> str | bytes | None:
        if isinstance(frame, OutputAudioRawFrame):
            return frame.audio
        return frame.message if isinstance(frame, Signal) else None

    async def deserialize(self, data: str | bytes) -> Frame | None:
        if isinstance(data, bytes):
            return InputAudioRawFrame(audio=data, sample_rate=MICROPHONE_RATE, num_channels=1)
        if data != "reset":
            raise ValueError(f"The pipecat peer got an unknown message: {data}")
        self.reset_asked.set()
        return None


class ClearOnInterruption(FrameProcessor):
    """Every user turn opens with an interruption. Only one that cuts speech short is reported."""

    def __init__(self, transport: WebsocketClientTransport) -> None:
        super().__init__()
        self._output = transport.output()
        self._speaking = False

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, (BotStartedSpeakingFrame, BotStoppedSpeakingFrame)):
            self._speaking = isinstance(frame, BotStartedSpeakingFrame)
        elif isinstance(frame, InterruptionFrame) and self._speaking:
            await self._output.send_message(Signal("clear"))
        await self.push_frame(frame, direction)


async def converse(engines: aiohttp.ClientSession) -> None:
    serializer = SocketSerializer()
    transport = WebsocketClientTransport(
        setting("AUDIO_URL"),
        WebsocketClientParams(
            audio_in_enabled=True, audio_out_enabled=True, add_wav_header=False, serializer=serializer
        ),
    )
    llm = OpenAILLMService(
        base_url=f"{setting('ENGINES_URL')}/v1",
        api_key="unused",
        settings=OpenAILLMService.Settings(model="shared", system_instruction=setting("SYSTEM_PROMPT")),
    )
    context = LLMContext()
    user, assistant = LLMContextAggregatorPair(
        context, user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    worker = PipelineWorker(
        Pipeline(
            [
                transport.input(),
                SharedTranscription(engines),
                user,
                llm,
                SharedSynthesis(engines),
                transport.output(),
                ClearOnInterruption(transport),
                assistant,
            ]
        ),
        params=PipelineParams(audio_in_sample_rate=MICROPHONE_RATE, audio_out_sample_rate=SPEECH_RATE),
        # By default it quits after five quiet minutes, as while another side is measured.
        idle_timeout_secs=None,
    )

    between_turns = asyncio.Event()
    between_turns.set()
    user.add_event_handler("on_user_turn_started", lambda *_: between_turns.clear())
    user.add_event_handler("on_user_turn_stopped", lambda *_: between_turns.set())

    @user.event_handler("on_user_turn_inference_triggered")
    async def report_turn(*_: object) -> None:
        await transport.output().send_message(Signal("turn"))

    async def answer_resets() -> None:
        while await serializer.reset_asked.wait():
            serializer.reset_asked.clear()
            # A turn left open would be joined to the next clip.
            await between_turns.wait()
            await worker.queue_frame(InterruptionFrame())
            if not await worker.flush_pipeline():
                raise RuntimeError("The pipecat pipeline did not go idle after a reset.")
            context.set_messages([])
            await transport.output().send_message(Signal("ready"))

    @worker.event_handler("on_pipeline_started")
    async def announce(*_: object) -> None:
        await transport.output().send_message(Signal("ready"))

    @transport.event_handler("on_disconnected")
    async def leave(*_: object) -> None:
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    async with asyncio.TaskGroup() as tasks:
        resets = tasks.create_task(answer_resets())
        await runner.run()
        resets.cancel()


async def main() -> None:
    async with aiohttp.ClientSession(setting("ENGINES_URL"), raise_for_status=True) as engines:
        await converse(engines)


if __name__ == "__main__":
    asyncio.run(main())
