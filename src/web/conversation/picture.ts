import { send } from "../api/socket.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { type Picture, useDraft } from "./draft.ts";
import { dismissErrors, notify } from "./notices.ts";
import { useServerState } from "./state.ts";

export const PICTURE_TYPES = ["image/png", "image/jpeg", "image/webp"];

const asDataUrl = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

export async function choosePicture(files: FileList): Promise<void> {
  const file = [...files].find(({ type }) => PICTURE_TYPES.includes(type)) ?? files[0];
  if (!file) return;
  dismissErrors();
  if (!PICTURE_TYPES.includes(file.type))
    return notify(`“${file.name}” is not a PNG, JPEG or WebP picture. Save it as one and try again.`);
  if (file.size > INPUT_LIMITS.pictureBytes)
    return notify(
      `“${file.name}” is over ${INPUT_LIMITS.pictureBytes / 2 ** 20} MB. Save it as a JPEG or crop it.`,
    );
  try {
    (await createImageBitmap(file)).close();
    useDraft.setState({ picture: { name: file.name, dataUrl: await asDataUrl(file) } });
    if (files.length > 1) notify(`A message carries one picture, so “${file.name}” was taken.`, "notice");
  } catch {
    notify(`“${file.name}” could not be read as a picture. It may be damaged: save it again.`);
  }
}

/** While the microphone is open the server holds the draft's picture too, for a spoken turn. */
export function sharePictureWithSpokenTurns(): void {
  let shared: Picture | null = null;

  function share() {
    const listening = useMicrophone.getState().open && useServerState.getState().audio === "here";
    const picture = listening ? useDraft.getState().picture : null;
    if (picture === shared) return;
    shared = picture;
    send({ type: "attach", image: picture?.dataUrl ?? null });
  }

  useDraft.subscribe(share);
  useMicrophone.subscribe(share);
  useServerState.subscribe((state, before) => {
    if (shared && before.attached && !state.attached && state.audio === "here") {
      shared = null;
      useDraft.setState({ picture: null });
    }
    share();
  });
}
