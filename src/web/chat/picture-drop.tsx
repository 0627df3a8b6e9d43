import { ImagePlus } from "lucide-react";
import { useEffect, useState } from "react";
import { choosePicture } from "../conversation/picture.ts";
import { Empty } from "../ui/feedback.tsx";

/** Takes a picture dropped or pasted anywhere in the window. */
export function PictureDrop() {
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") void choosePicture(event.dataTransfer.files);
    }
    function onPaste({ clipboardData }: ClipboardEvent) {
      // Office programs copy a picture of the text along with the text.
      if (clipboardData && !clipboardData.types.includes("text/rtf")) void choosePicture(clipboardData.files);
    }
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { signal });
    addEventListener("paste", onPaste, { signal });
    return () => listening.abort();
  }, []);

  if (!dragging) return null;
  return (
    <div className="picture-drop">
      <Empty icon={ImagePlus} title="Drop to show Pip">
        A PNG, JPEG or WebP picture
      </Empty>
    </div>
  );
}
