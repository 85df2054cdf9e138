import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { recordingText } from "../../protocol/recording.ts";
import type { ExploreOptions } from "../../replay/explore/options.ts";
import type { Finding } from "../../replay/explore/result.ts";
import { placeOf } from "../open/locate.ts";
import { type OpenOptions, openGame } from "../open/open-game.ts";
import { folderName } from "../recording-file.ts";
import { ignoreInGit, STATE_FOLDER } from "../state-folder.ts";
import { findingTest } from "./finding-test.ts";
import type { Report, SavedFinding } from "./report.ts";
import { GENERATOR, reportPage } from "./report-page.ts";

export interface ReportOptions extends ExploreOptions {
  /** The folder for the page, and for each finding's recording and test. */
  out?: string;
  headed?: boolean;
  page?: OpenOptions;
}

/** Explores a URL, a folder or an HTML file in a browser of its own, and writes the report's files. */
export async function exploreAndReport(
  where: string,
  { out = path.join(STATE_FOLDER, "explore"), headed, page = {}, ...options }: ReportOptions,
): Promise<Report> {
  const place = placeOf(where);
  const folder = place instanceof URL ? undefined : folderName(place.folder);
  const reportFile = path.resolve(out, "report.html");
  await prepareFolder(reportFile);
  const { game, url, close } = await openGame(where, page, headed);
  const result = await game.explore({ ...options, url }).finally(close);
  const findings = await Promise.all(
    result.findings.map((finding) => save(finding, out, folder, options)),
  );
  const report = { ...result, folder, findings, reportFile };
  await writeFile(reportFile, await reportPage(report));
  return report;
}

/** Before the search, so that none is made in vain. */
async function prepareFolder(reportFile: string): Promise<void> {
  const out = path.dirname(reportFile);
  try {
    await mkdir(out, { recursive: true });
    const old = await readFile(reportFile, { encoding: "utf8", flag: "a+" });
    if (old && !old.includes(GENERATOR)) throw new Error("it is not a report of an earlier run");
  } catch (thrown) {
    const message = `Cannot write ${reportFile}: ${messageOf(thrown)}. Choose another folder with --out.`;
    throw new CommandError("invalid_usage", message);
  }
  ignoreInGit(out);
}

/** The files are named by their contents, so that no run writes over another's findings. */
async function save(
  found: Finding,
  out: string,
  folder: string | undefined,
  options: ExploreOptions,
): Promise<SavedFinding> {
  const finding = { ...found, recording: { ...found.recording, ...(folder && { folder }) } };
  const [text, test] = [recordingText(finding.recording), findingTest(finding, options)];
  const hash = createHash("sha256").update(text).update(test).digest("hex").slice(0, 8);
  const stem = path.resolve(out, `${finding.kind}-${hash}`);
  // Not `.spec.ts`, which a test runner would pick up from here unasked.
  const [recordingFile, testFile] = [`${stem}.json`, `${stem}.ts`];
  await Promise.all([writeFile(recordingFile, text), writeFile(testFile, test)]);
  const replayCommand = `npx sameframe replay ${shellWord(path.relative(".", recordingFile))}`;
  return { ...finding, recordingFile, replayCommand, test, testFile };
}

function shellWord(text: string): string {
  if (process.platform === "win32") return `"${text}"`;
  return /^[\w./][\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
