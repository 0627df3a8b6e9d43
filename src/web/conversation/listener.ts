import { decodeSpeechFrame } from "../../protocol/audio-frames.ts";
import type { ServerMessage } from "../../protocol/socket.ts";
import { followMemory } from "../api/memory.ts";
import { queryClient, refresh } from "../api/queries.ts";
import type { SocketListener } from "../api/socket.ts";
import { playChime } from "../audio/chimes.ts";
import { closeMicrophone, settleAudio } from "../audio/control.ts";
import { controlSpeech, expectSpeech, forgetSpeech, playSpeech } from "../audio/speech.ts";
import { confirmSent, restoreUnconfirmed } from "./draft.ts";
import { recordHeard, useSpeechMeter } from "./heard.ts";
import { appendReplyText, dropReplies, endReply, leaveChat, recordChange, recordTool } from "./messages.ts";
import { dismissErrors, notify } from "./notices.ts";
import { useServerState } from "./state.ts";

function receive(event: ServerMessage): void {
  switch (event.type) {
    case "state": {
      const { type: _type, ...state } = event;
      const leftChat = useServerState.getState().chat_id;
      useServerState.setState(state);
      if (leftChat && leftChat !== state.chat_id) leaveChat(leftChat);
      settleAudio();
      break;
    }
    case "close_microphone":
      closeMicrophone();
      break;
    case "message":
      if (event.message.role === "user") confirmSent();
      recordChange({ chatId: event.chat_id, messageId: event.message.id, message: event.message });
      // A turn's messages are not announced as a change, but they add to the chat list and reorder it.
      if (!event.message.interrupted) void refresh("chats");
      break;
    case "message_removed":
      recordChange({ chatId: event.chat_id, messageId: event.message_id, message: null });
      break;
    case "reply_text":
      expectSpeech(event.reply);
      appendReplyText(event.message_id, event.text);
      break;
    case "reply_end":
      endReply(event.message_id);
      break;
    case "tool":
      recordTool(event.name);
      break;
    case "playback":
      controlSpeech(event.reply, event.action);
      break;
    case "heard":
      if (event.outcome === "turn") dismissErrors();
      recordHeard(event.text, event.outcome);
      break;
    case "meter":
      useSpeechMeter.setState({ speech: event.speech, threshold: event.threshold });
      break;
    case "chime":
      playChime(event.name);
      break;
    case "problem":
      if (event.severity === "error") restoreUnconfirmed();
      notify(event.detail, event.severity);
      break;
    case "changed":
      if (event.topic === "chats") void queryClient.invalidateQueries({ queryKey: ["chat"] });
      void (event.topic === "memory" ? followMemory() : refresh(event.topic));
      break;
    default:
      event satisfies never;
  }
}

export const conversationListener: SocketListener = {
  // Changes made while the socket was down were announced to nobody.
  opened: () => void queryClient.invalidateQueries(),
  closed() {
    forgetSpeech();
    dropReplies();
    restoreUnconfirmed();
    useServerState.setState({ activity: "idle", audio: "nobody", microphone_open: false, attached: false });
  },
  message: receive,
  bytes: (bytes) => playSpeech(decodeSpeechFrame(bytes)),
};
