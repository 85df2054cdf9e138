/** The limit of fast-forward: the same run, with every draw but the last muted by hand. */
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

/** `finish` waits until every canvas has been painted. */
export const MUTING = `<script>
  const getContext = HTMLCanvasElement.prototype.getContext, contexts = new Set();
  HTMLCanvasElement.prototype.getContext = function (...given) {
    const context = getContext.apply(this, given);
    if (context) contexts.add(context);
    return context;
  };
  window.finish = () => {
    for (const context of contexts) {
      if (!context.canvas.isConnected) continue;
      context.getImageData?.(0, 0, 1, 1);
      context.readPixels?.(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    }
  };
  const DRAWS = /^(draw(Arrays|Elements|Image)|clear(Rect|Buffer.*)?$|blit|(fill|stroke)(Rect|Text)?$)/;
  window.allowMuting = () => {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext, CanvasRenderingContext2D]) {
      for (const name of Object.keys(prototype).filter((name) => DRAWS.test(name))) {
        const draw = prototype[name];
        prototype[name] = function (...given) { if (!window.muted) draw.apply(this, given); };
      }
    }
  };
</script>`;

export async function againstLimit(
  lab: Lab,
  name: string,
  html: string,
  frames: number,
): Promise<Row> {
  const deferred = await lab.open(MUTING + html, { clock: "stepped" });
  const muted = await lab.open(MUTING + html, { clock: "stepped", fastForward: false });
  await muted.page.evaluate("allowMuting()");
  const [ours, baseline] = await sideBySide(
    5,
    () =>
      timed(async () => {
        await deferred.call("editor_step", { frames });
        await deferred.page.evaluate("finish()");
      }),
    () =>
      timed(async () => {
        await muted.page.evaluate("muted = true");
        await muted.call("editor_step", { frames: frames - 1 });
        await muted.page.evaluate("muted = false");
        await muted.call("editor_step");
        await muted.page.evaluate("finish()");
      }),
  );
  await lab.clear();
  const what = `Fast-forward: ${frames} frames of ${name}`;
  const against = "every draw but the last muted";
  return { what, ours, baseline, against, unit: "ms", target: { atMost: 2 } };
}
