import { InferenceSession, Tensor } from "onnxruntime-node";

/** Idle threads sleep: by default they spin, which takes cores from the game. */
export const openSession = (
  path: string,
  threads: number,
  tuning: Record<string, string> = {},
): Promise<InferenceSession> =>
  InferenceSession.create(path, {
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    logSeverityLevel: 3,
    extra: { session: { ...tuning, intra_op: { allow_spinning: "0" }, inter_op: { allow_spinning: "0" } } },
  });

/** One sequence of token ids, as a batch of one. */
export const idTensor = (ids: readonly number[]): Tensor =>
  new Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length]);

/** Runs a model that has one output. */
export async function runOnce(session: InferenceSession, inputs: Record<string, Tensor>): Promise<Tensor> {
  const [output] = Object.values(await session.run(inputs));
  if (!output) throw new Error("the model has no output");
  return output;
}
