import type { InferenceSession, Tensor } from "onnxruntime-node";

export interface Session {
  run: InferenceSession["run"];
  release(): Promise<void>;
  Tensor: typeof Tensor;
}

/** With one thread there is no pool, so nothing spins between frames. */
export async function openSession(path: string): Promise<Session> {
  const { InferenceSession, Tensor } = await import("onnxruntime-node");
  const session = await InferenceSession.create(path, {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    executionMode: "sequential",
    logSeverityLevel: 3,
  });
  return { run: session.run.bind(session), release: () => session.release(), Tensor };
}
