export { captureScreen } from "./capture-screen.ts";
export { openPicture, shrinkForModel } from "./picture.ts";
export { createTextReader, type ManagedTextReader } from "./text-reader.ts";
