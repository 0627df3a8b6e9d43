import { useMutation, useQuery } from "@tanstack/react-query";
import { Play, Square } from "lucide-react";
import type { Voices } from "../../protocol/speech.ts";
import { request } from "../api/http.ts";
import { voicesQuery } from "../api/queries.ts";
import { useSaveSettings, useSetting, useSettingDescription } from "../api/settings.ts";
import { pauseClip, playPreview, useClip } from "../audio/clips.ts";
import { Loaded, Spinner } from "../ui/feedback.tsx";
import { Field } from "./field.tsx";

const SAMPLE = "Hi, I'm Pip! Lead the way, and I'll tag along.";

function Picker({ voices, setting: key }: Voices) {
  const setting = useSettingDescription(key);
  const save = useSaveSettings();
  const voice = String((save.isPending ? save.variables[key] : setting?.value) ?? "");
  const preview = useMutation({
    mutationFn: async () =>
      playPreview(await (await request("POST", "/api/tts", { text: SAMPLE, voice: voice || null })).blob()),
  });
  const playing = useClip((clip) => clip.playing && clip.address === preview.data);
  const help =
    voices.length > 0 ? "How Pip sounds." : "There is no voice until a voice model has been downloaded.";

  return (
    <Field label="Voice" help={help} setting={setting} error={save.error ?? preview.error}>
      {(field) => (
        <>
          <select
            {...field}
            className="input"
            value={voice}
            onChange={(event) => save.mutate({ [key]: event.target.value })}
          >
            {(voice === "" || setting?.default === "") && <option value="">Automatic</option>}
            {voice !== "" && !voices.some(({ id }) => id === voice) && <option>{voice}</option>}
            {voices.map(({ id, name, language }) => (
              <option key={id} value={id}>
                {name} · {language}
              </option>
            ))}
          </select>
          <button
            type="button"
            className="button"
            disabled={voices.length === 0}
            aria-busy={preview.isPending}
            onClick={() => (playing ? pauseClip() : preview.isPending || preview.mutate())}
          >
            {preview.isPending ? <Spinner /> : playing ? <Square /> : <Play />} {playing ? "Stop" : "Preview"}
          </button>
        </>
      )}
    </Field>
  );
}

export function VoicePicker() {
  const enabled = useSetting("tts_provider") !== "off";
  const query = useQuery({ ...voicesQuery, enabled, staleTime: 0, refetchOnWindowFocus: false });
  if (!enabled) return null;
  return (
    <div>
      <Loaded query={query}>{(voices) => <Picker {...voices} />}</Loaded>
    </div>
  );
}
