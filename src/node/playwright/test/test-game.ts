import type { TestInfo } from "@playwright/test";
import type { Page } from "playwright-core";
import type { WaitOptions } from "../../../client/caller.ts";
import { WaitError, type WaitHandle } from "../../../client/wait-handle.ts";
import type { Condition } from "../../../protocol/commands/condition.ts";
import type { WaitResult } from "../../../protocol/commands/wait.ts";
import type { Job } from "../../../protocol/job.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Status } from "../../../protocol/status.ts";
import { checkOptions, type ExploreOptions, overtimeMs } from "../../../replay/explore/options.ts";
import type { ExploreResult } from "../../../replay/explore/result.ts";
import { quote } from "../../../util/text.ts";
import { Game } from "../attach.ts";
import type { TestTransport } from "./test-transport.ts";

/** The fixture's `game`. It knows which of the test's waits and jobs were never read. */
export class TestGame extends Game {
  /** The scripts that the page which is open asked for and did not get. */
  readonly missingScripts = new Set<string>();
  readonly #transport: TestTransport;
  readonly #handles: WaitHandle[] = [];
  readonly #testInfo: TestInfo;

  constructor(page: Page, transport: TestTransport, testInfo: TestInfo) {
    super(page, transport);
    this.#transport = transport;
    this.#testInfo = testInfo;
    page.on("response", (response) => {
      const request = response.request();
      if (request.isNavigationRequest() && request.frame() === page.mainFrame())
        this.missingScripts.clear();
      if (request.resourceType() === "script" && response.status() >= 400)
        this.missingScripts.add(request.url());
    });
  }

  /** The test gets the time that it has asked to explore for, on top of its own. */
  override async explore(options: ExploreOptions = {}): Promise<ExploreResult> {
    const { seconds } = checkOptions(options);
    const { timeout } = this.#testInfo;
    if (timeout > 0 && seconds < Infinity)
      this.#testInfo.setTimeout(timeout + seconds * 1000 + overtimeMs(seconds));
    return super.explore(options);
  }

  override async arm(condition: Condition, options?: WaitOptions): Promise<WaitHandle> {
    const handle = await super.arm(condition, options);
    this.#handles.push(handle);
    // Even if it has ended already, the test has not been told.
    this.#transport.openWaits.add(handle.waitId);
    return handle;
  }

  /**
   * Fails what the test still has running, with what the game was waiting for, and describes the
   * waits and jobs that failed unread. `inspector` is another client, which outlives the test.
   */
  async end(inspector: Game, status: Status | undefined, timedOut: boolean): Promise<string[]> {
    const { openWaits, openJobs, running } = this.#transport;
    const answers = status?.status === "ready" || status?.status === "settling";
    const waits = answers && (running > 0 || openWaits.size > 0) ? await listWaits(inspector) : [];
    const handles = this.#handles.filter(
      ({ endingSeen, waitId }) => !endingSeen && openWaits.has(waitId),
    );
    const unread = await Promise.all(handles.map((handle) => handle.status().catch(() => {})));
    const asked = status?.pageId ? [...openJobs] : [];
    const jobs = await Promise.all(asked.map((id) => inspector.job(id).catch(() => undefined)));
    this.#transport.end(whatWasPending(timedOut, status, waits));

    // An async `wait_for` that was sent as a plain command has no handle.
    for (const { waitId } of this.#handles) openWaits.delete(waitId);
    unread.push(...waits.filter(({ waitId = "" }) => openWaits.has(waitId)));
    return [
      ...unread.flatMap((wait) => (wait && unreadFailure(wait)) ?? []),
      ...jobs.flatMap((job) => (job?.state === "failed" ? unreadJobFailure(job) : [])),
    ];
  }
}

function listWaits(inspector: Game): Promise<WaitResult[]> {
  return inspector.call("list_waits", {}, { timeout: LIMITS.testEndMs }).then(
    ({ waits }) => waits,
    () => [],
  );
}

function unreadFailure(wait: WaitResult): string | undefined {
  if (wait.state === "pending" || wait.state === "canceled") return undefined;
  const cause = wait.met ? wait.onMetError : new WaitError(wait).message;
  return (
    cause &&
    `An armed wait failed, and the test never read it: ${cause}\nAwait its result(), or cancel() it when it is no longer needed.`
  );
}

function unreadJobFailure({ command, error }: Job): string {
  return `The job ${command} failed, and the test never read it: ${error}\nRead it with job(id) once it has ended.`;
}

function whatWasPending(
  timedOut: boolean,
  status: Status | undefined,
  waits: WaitResult[],
): string {
  const { frame, running, pending = [] } = status ?? {};
  const sentences = [
    `The test ${timedOut ? "timed out" : "ended"} before this call was answered.`,
    frame !== undefined && `The game was on frame ${frame}${running ? `, in ${running}` : ""}.`,
    pending.length > 0 && `It was not ready, and waited for: ${pending.join("; ")}.`,
    ...waits
      .filter(({ state }) => state === "pending")
      .map(
        ({ condition, value }) =>
          `The wait for ${condition} was not met: the last value was ${quote(value)}.`,
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}
