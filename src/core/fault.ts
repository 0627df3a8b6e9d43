export type FaultKind =
  | "input"
  | "malformed"
  | "unauthorised"
  | "forbidden"
  | "missing"
  | "conflict"
  | "too_large"
  | "unavailable"
  | "upstream"
  | "storage";

/** A failure meant for the player: its message is one line that names the cause and the remedy. */
export class Fault extends Error {
  override readonly name = "Fault";
  readonly kind: FaultKind;
  readonly code: string;

  constructor(kind: FaultKind, code: string, message: string, options?: ErrorOptions) {
    super(message.replace(/\s*\n\s*/g, " "), options);
    this.kind = kind;
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;

const DISK_FULL_CODES = new Set(["ENOSPC", "EDQUOT", "SQLITE_FULL"]);

export function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (DISK_FULL_CODES.has(codeOf(error) ?? "")) {
    const advice = "The disk is full, so this could not be saved. Free some space and try again.";
    return new Fault("storage", "disk_full", advice, { cause: error });
  }
  const advice = `Something unexpected failed (${messageOf(error)}). Try again; if it repeats, run "tagalong doctor".`;
  return new Fault("unavailable", "unexpected", advice, { cause: error });
}

/** What survives a trip between processes or threads. */
export type PackedFault = Pick<Fault, "kind" | "code" | "message">;

export function packFault(error: unknown): PackedFault {
  const { kind, code, message } = asFault(error);
  return { kind, code, message };
}

export const unpackFault = ({ kind, code, message }: PackedFault): Fault => new Fault(kind, code, message);
