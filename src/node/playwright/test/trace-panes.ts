/**
 * Puts pictures into the panes of the trace viewer. A pane shows a snapshot of the DOM, in which a
 * canvas is empty, and Playwright has no public way to give a step a picture after it has ended. So
 * this adds snapshots to the test's trace events. Should those fields go, the panes stay empty.
 */
import type { TestInfo } from "@playwright/test";
import type { Capture } from "../../../protocol/commands/capture.ts";

interface PrivateInfo {
  _parentStep?(): { stepId: string } | undefined;
  _tracing?: { traceOptions?(): object | undefined; _traceEvents?: Record<string, unknown>[] };
}

export interface Pane {
  stepId: string;
  /** For the pane's address bar. */
  caption: string;
  /** Or why there is none. An empty pane would show the picture of an earlier step. */
  picture: Capture | string;
}

const PAGE_ID = "page@sameframe";
const BODY = { style: "margin: 0; font: 18px sans-serif; background: white" };
const TEXT_SIZE = { width: 640, height: 360 };

/** The id of the step that is running, if the test is being traced. */
export function tracedStep(testInfo: TestInfo): string | undefined {
  const info = testInfo as PrivateInfo;
  return info._tracing?.traceOptions?.() && info._parentStep?.()?.stepId;
}

export function showInTrace(testInfo: TestInfo, panes: Pane[]): void {
  const events = (testInfo as PrivateInfo)._tracing?._traceEvents ?? [];
  let shown: Pane["picture"] | undefined;
  let repeats = 0;
  for (const { stepId, caption, picture } of panes) {
    const outcome = events.find(({ parentId }) => parentId === stepId);
    for (const callId of [outcome?.callId, stepId]) {
      const [before, after] = events.filter((event) => callId && event.callId === callId);
      if (!before || !after) continue;
      // Older viewers find a snapshot by its page and name, newer ones by its call and phase.
      const snapshotName = `after@${callId}`;
      before.pageId = PAGE_ID;
      after.afterSnapshot = snapshotName;
      repeats = picture === shown ? repeats + 1 : 0;
      shown = picture;
      const { width, height } = typeof picture === "string" ? TEXT_SIZE : picture;
      const snapshot = {
        snapshotName,
        pageId: PAGE_ID,
        callId,
        phase: "after",
        frameId: "frame@sameframe",
        isMainFrame: true,
        frameUrl: caption,
        timestamp: after.endTime,
        viewport: { width, height },
        // A pair names the first node of an earlier snapshot, so a picture is stored once.
        html: ["HTML", {}, ["BODY", BODY, repeats ? [[repeats, 0]] : nodeOf(picture)]],
        resourceOverrides: [],
      };
      events.push({ type: "frame-snapshot", snapshot });
    }
  }
}

function nodeOf(picture: Pane["picture"]): unknown {
  if (typeof picture === "string") return picture;
  return ["IMG", { style: "display: block", src: `data:image/png;base64,${picture.base64}` }];
}
