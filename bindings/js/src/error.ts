/** In the order of orb_status, from 1. */
export const codes = [
  "not-finite",
  "out-of-range",
  "degenerate",
  "not-found",
  "duplicate",
  "full",
  "stale-handle",
  "cycle",
  "out-of-memory",
  "fixed-field",
  "wrong-type",
  "no-camera",
  "bad-file",
  "io",
  "busy",
] as const;

export type ErrorCode = (typeof codes)[number];

/** A refusal, with the C library's own message. The call that throws it has changed nothing. */
export class OrbitalError extends Error {
  override name = "OrbitalError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The setting or argument at fault, where one is known. */
    readonly field?: string,
  ) {
    super(message);
  }
}
