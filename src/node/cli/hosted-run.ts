import { endOf, recordingText } from "../../protocol/recording.ts";
import { connect } from "../connect/index.ts";
import { EXIT } from "./exit-code.ts";
import { numberOf, operands, takeFlags } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { OUT_FLAGS, OutFile } from "./out-file.ts";
import { print, printAside, printJson } from "./output.ts";

/** Takes the hosted game to a frame of its run. */
export async function seek(words: string[], invocation: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, { load: "value", "no-check": "switch" });
  const [frame] = operands("seek", rest, ["<frame>"]);
  const { port, page, json, request } = invocation;
  const game = await connect({ port, page });
  const result = await game.seek(numberOf("frame", frame) as number, {
    load: numberOf("load", flags.load),
    check: flags["no-check"] && false,
    timeout: request.timeout,
  });
  if (json) printJson({ success: true, result });
  else {
    for (const warning of result.warnings ?? []) printAside(`warning: ${warning}`);
    print(`On frame ${result.frame} of load ${result.load}.`);
  }
  return EXIT.ok;
}

/** Writes the hosted game's run to a file. The host has it even when the page hangs or is gone. */
export async function save(words: string[], { port, page, json }: Invocation): Promise<number> {
  const table = { ...OUT_FLAGS, previous: "switch" } as const;
  const { flags, rest } = takeFlags(words, table);
  const [name = flags.out ?? "recording.json"] = operands("save", rest, ["[file]"]);
  const file = new OutFile(name, flags.overwrite);
  const game = await connect({ port, page });
  const recording = await game.recording({ future: true, previous: flags.previous });
  file.write(recordingText(recording));
  const end = endOf(recording);
  if (json) printJson({ success: true, result: { file: file.path, ...end } });
  else print(`Saved ${file.path}. It ends on frame ${end.frame} of load ${end.load}.`);
  return EXIT.ok;
}
