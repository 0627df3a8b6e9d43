import { getLlama, getLlamaGpuTypes, type Llama, LlamaLogLevel } from "node-llama-cpp";

export interface Graphics {
  name: string;
  bytes: number;
}

const SOFTWARE_RENDERER = /llvmpipe|lavapipe|swiftshader|basic render/i;
const LEAST_USEFUL_BYTES = 2 ** 30;

/** Uses the binaries that came with the package: nothing is ever compiled or downloaded. */
export const openLlama = (gpu: "auto" | false): Promise<Llama> =>
  getLlama({ gpu, build: "never", skipDownload: true, progressLogs: false, logLevel: LlamaLogLevel.error });

/** llama.cpp on a real graphics card, if there is one. It offers Vulkan even with no device behind it. */
export async function openGraphics(): Promise<(Graphics & { llama: Llama }) | undefined> {
  if (!(await getLlamaGpuTypes("supported")).some(Boolean)) return undefined;
  const llama = await openLlama("auto");
  const names = llama.gpu ? await llama.getGpuDeviceNames() : [];
  const name = names.filter((device) => !SOFTWARE_RENDERER.test(device)).join(" and ");
  const { total, unifiedSize } = await llama.getVramState();
  // Apple's shared memory is fast. Other integrated graphics are no faster than the processor, and the game needs them.
  const bytes = llama.gpu === "metal" ? total : total - unifiedSize;
  if (name && bytes >= LEAST_USEFUL_BYTES) return { llama, name, bytes };
  await llama.dispose();
  return undefined;
}

export const graphicsEngine = async () => ({
  async describe(_: null): Promise<Graphics | null> {
    const graphics = await openGraphics();
    return graphics ? { name: graphics.name, bytes: graphics.bytes } : null;
  },
});

export type GraphicsCalls = Awaited<ReturnType<typeof graphicsEngine>>;
