/** What kind of mistake an {@link OctostepError} is about. */
export type ErrorCode =
  | "invalid-argument"
  | "invalid-setting"
  | "invalid-geometry"
  | "invalid-data"
  | "refused-change"
  | "refused-step"
  | "over-limit"
  | "disposed";

/** All that this package throws. Its message names the cause, and what was refused has changed nothing. */
export class OctostepError extends Error {
  override readonly name = "OctostepError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
