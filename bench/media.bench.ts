import { decode } from "../e2e/support/image.ts";
import { barsVideo, pictureNumber, serveFile, wav } from "../e2e/support/media.ts";
import { canvasGame, pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, timed } from "./measure.ts";

const SECONDS = 180;
const CLIP = `const clip = Object.assign(document.createElement("video"), { src: "/clip.webm" });
  clip.onended = () => { state.over = true; };
  state.play = () => clip.play();`;
const ON_CANVAS = `${CLIP} Object.assign(context.canvas, { width: 128, height: 72 });`;

const GAMES = {
  "a song in an audio element": canvasGame(`const song = new Audio("/song.wav");
    song.onended = () => { state.over = true; };
    state.play = () => song.play();
    onFrame(() => { state.at = song.currentTime; });`),
  "a song in Web Audio": canvasGame(`const audio = new AudioContext();
    fetch("/song.wav").then(async (file) => {
      const song = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(await file.arrayBuffer()) });
      song.onended = () => { state.over = true; };
      state.play = () => song.start();
    });
    onFrame(() => { state.at = audio.currentTime; });`),
  "a cut-scene in the page": canvasGame(`${ON_CANVAS}
    clip.style.cssText = "position: absolute; top: 0; width: 128px";
    document.body.append(clip);`),
  "a cut-scene in a Pixi texture": pixiGame(
    `${CLIP} await new Promise((resolve) => { clip.oncanplaythrough = resolve; });
    const source = new PIXI.VideoSource({ resource: clip, autoPlay: false });
    await source.load();
    app.stage.addChild(new PIXI.Sprite({ texture: new PIXI.Texture({ source }), width: 128, height: 72 }));`,
  ),
  "a cut-scene on a 2D canvas": canvasGame(`${ON_CANVAS}
    onFrame(() => { context.drawImage(clip, 0, 0, 128, 72); });`),
};

export default async function* (lab: Lab): AsyncIterable<Row> {
  serveFile(lab.site, "/song.wav", wav(SECONDS));
  serveFile(lab.site, "/clip.webm", await barsVideo(lab.browser, lab.site, SECONDS, 256));
  for (const [what, html] of Object.entries(GAMES)) {
    const game = await lab.open(html, { clock: "stepped" });
    await game.call("eval", { code: "await state.play()" });
    const ms = await timed(async () => {
      const { capture } = await game.waitFor(
        { member: "state.over", value: true },
        {
          timeout_s: SECONDS + 1,
          tolerate_missing: true,
          on_met: { capture: { source: "screen" } },
        },
      );
      const picture = pictureNumber(decode(capture));
      if (what.includes("cut-scene") && picture !== SECONDS * 30 - 1)
        throw new Error(`The last picture of ${what} was ${picture}.`);
    });
    await lab.clear();
    yield {
      what: `Three minutes of ${what}, and a capture`,
      ours: ms / 1000,
      baseline: SECONDS,
      against: "real time",
      unit: "s",
      target: { atMost: 1 / 50 },
    };
  }
}
