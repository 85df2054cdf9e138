import { messageOf } from "../../protocol/command-error.ts";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Position } from "../../protocol/recording.ts";
import { comparePositions } from "../../protocol/recording.ts";
import type { Status } from "../../protocol/status.ts";
import { h } from "../dom.ts";
import { handover } from "../saved.ts";
import type { Session } from "../session.ts";

/** The picture shares sessionStorage with the run, which must not go short of room. */
const PICTURE = { side: 640, length: 1_000_000 };

interface Seek {
  to: Position;
  /** The last picture before the reload, and where it was in the viewport. */
  picture?: { base64: string; box: Rect };
}

/**
 * Goes to frames. Going back reloads the page, so the seek is handed to the next page's editor. The
 * last picture covers the game meanwhile, which would otherwise flash through its loading screen.
 */
export class Seeker {
  readonly cover = h("div", { class: "seek-cover", hidden: true });
  readonly #session: Session;
  #seek: Seek | undefined;
  /** The frame that the page is on its way to. A later request waits in `#seek` until it is there. */
  #asked: Position | undefined;
  #isCalling = false;

  constructor(session: Session) {
    this.#session = session;
    [this.#seek, this.#asked] =
      handover.keep("seek", () => [this.#seek, this.#asked] as const) ?? [];
    this.#show();
    session.statusRead.on((status) => this.#follow(status));
  }

  get destination(): Position | undefined {
    return this.#seek?.to;
  }

  goTo(to: Position): void {
    const isUnderWay = this.#seek !== undefined;
    this.#seek = { ...this.#seek, to };
    if (!isUnderWay) void this.#call(this.#seek);
  }

  async #call(seek: Seek): Promise<void> {
    const { client, status } = this.#session;
    this.#isCalling = true;
    try {
      const load = status.run?.load ?? 0;
      const reloads = seek.to.load !== load || seek.to.frame < (status.frame ?? 0);
      const picture = seek.picture ?? (reloads ? await this.#takePicture() : undefined);
      const { to } = this.#seek ?? seek;
      [this.#seek, this.#asked] = [{ to, picture }, to];
      this.#show();
      await client.seek(to.frame, { load: to.load });
    } catch (thrown) {
      this.#session.onNotice(messageOf(thrown), true);
      this.#asked = this.#seek?.to;
    }
    this.#isCalling = false;
    this.#session.refresh();
  }

  #follow({ status, run, startError }: Status): void {
    const seek = this.#seek;
    const isOver = (status === "ready" && !run?.seeking) || startError !== undefined;
    // A game that hangs on the way must be seen.
    if (status === "stalled") this.cover.hidden = true;
    if (!seek || this.#isCalling || !isOver) return;
    const isWanted = this.#asked && comparePositions(seek.to, this.#asked) === 0;
    if (!isWanted && run && !run.failure) {
      void this.#call(seek);
      return;
    }
    this.#seek = undefined;
    this.#show();
    this.#session.refresh();
  }

  async #takePicture(): Promise<Seek["picture"]> {
    const { client } = this.#session;
    const [capture, canvases] = await Promise.all([
      client.exec("capture_game_view", { max_resolution: PICTURE.side }),
      client.exec("find_gameobjects", { target: { selector: "canvas" }, viewport: true }),
    ]);
    if (!capture.success || !canvases.success) return undefined;
    const { base64 = "" } = capture.result as Capture;
    const [box] = (canvases.result as { objects: { box?: Rect }[] }).objects
      .flatMap((canvas) => canvas.box ?? [])
      .sort((a, b) => b.width * b.height - a.width * a.height);
    return box && { base64: base64.length <= PICTURE.length ? base64 : "", box };
  }

  #show(): void {
    const picture = this.#seek?.picture;
    handover.isSeeking = this.#seek !== undefined;
    this.cover.hidden = !picture;
    if (!picture) return;
    const { x, y, width, height } = picture.box;
    const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    const backgroundImage = `url("data:image/png;base64,${picture.base64}")`;
    Object.assign(this.cover.style, box, { backgroundImage });
  }
}
