import { CommandError } from "../../protocol/command-error.ts";
import { markFrame, seekFrame } from "../../protocol/commands/recording.ts";
import { NOT_RECORDED } from "../../protocol/run.ts";
import type { Registry } from "../commands/registry.ts";
import type { Session } from "./session.ts";

/** `session` is undefined on a clock that records nothing. */
export function addRecordingCommands(registry: Registry, session: Session | undefined): void {
  const recorded = (): Session => {
    if (session) return session;
    throw new CommandError(NOT_RECORDED.errorCode, NOT_RECORDED.error);
  };
  registry.addBuiltIn(markFrame, ({ name }) => recorded().mark(name));
  registry.addBuiltIn(seekFrame, (given, context) => recorded().seek(given, context));
}
