import { readFileSync } from "node:fs";
import { expect as expectGame } from "sameframe/playwright";
import { decode } from "../support/image.ts";
import { barsVideo, pictureNumber, serveFile, wav } from "../support/media.ts";
import { canvasGame } from "../support/pages.ts";
import { expect, test } from "../support/test.ts";

const LIBRARIES = {
  "howler.js": "howler/dist/howler.min.js",
  "pixi-sound.js": "@pixi/sound/dist/pixi-sound.js",
  "phaser-4.js": "phaser/dist/phaser.min.js",
  "phaser-3.js": "phaser-3/dist/phaser.min.js",
  "tone.js": "tone/build/Tone.js",
  "three.module.js": "three/build/three.module.js",
  "three.core.js": "three/build/three.core.js",
};

test.beforeAll(async ({ browser, site }) => {
  for (const [name, file] of Object.entries(LIBRARIES)) {
    const code = readFileSync(new URL(`../../node_modules/${file}`, import.meta.url));
    site.route(`/lib/${name}`, (_, response) =>
      response.writeHead(200, { "content-type": "text/javascript" }).end(code),
    );
  }
  serveFile(site, "/media/song.wav", wav(3));
  serveFile(site, "/media/clip.webm", await barsVideo(browser, site, 6));
});

const scripts = (...urls) => urls.map((url) => `<script src="${url}"></script>`).join("");
const phaser = (version, config, scene) =>
  `${scripts(`/lib/phaser-${version}.js`)}<script>
    const state = (window.state = {});
    sameframe.expose({ state });
    new Phaser.Game({ width: 128, height: 72, banner: false, ${config}, scene: { ${scene} } });
  </script>`;
const phaserSong = (version, audio) =>
  phaser(
    version,
    `type: Phaser.CANVAS, audio: ${audio}`,
    `preload() { this.load.audio("music", "/media/song.wav"); },
    create() {
      const song = this.sound.add("music", { volume: 0.5 }).on("complete", () => { state.over = true; });
      Object.assign(state, { play: () => song.play(), at: () => song.seek });
    }`,
  );
const howler = (html5) =>
  scripts("/lib/howler.js") +
  canvasGame(`const song = new Howl({ src: "/media/song.wav", html5: ${html5}, volume: 0.5, onend() { state.over = true; } });
    Object.assign(state, { play: () => song.play(), at: () => song.seek() });`);

const SONGS = {
  "howler.js": howler(false),
  "howler.js with html5": howler(true),
  "@pixi/sound":
    scripts("/pixi.js", "/lib/pixi-sound.js") +
    canvasGame(`PIXI.Assets.load("/media/song.wav").then((song) => {
      state.play = () => {
        const playing = song.play({ volume: 0.5, complete() { state.over = true; } });
        state.at = () => playing.progress * 3;
      };
    });`),
  "Phaser 3": phaserSong(3, "{}"),
  "Phaser 4": phaserSong(4, "{}"),
  "Phaser 4 with audio elements": phaserSong(4, "{ disableWebAudio: true }"),
  "three.js": canvasGame(`import("/lib/three.module.js").then(async (THREE) => {
    const song = new THREE.Audio(new THREE.AudioListener());
    song.setBuffer(await new THREE.AudioLoader().loadAsync("/media/song.wav"));
    song.gain.gain.value = 0.5;
    song.onEnded = () => { state.over = true; };
    Object.assign(state, { play: () => song.play(), at: () => song.context.currentTime - song._startedAt });
  });`),
};

for (const [name, html] of Object.entries(SONGS)) {
  test(`a song follows the frame under ${name}`, async ({ open, site }) => {
    const game = await open(html, { clock: "stepped" });
    await game.waitFor({ expression: "state.play !== undefined" });
    await game.call("eval", { code: "void state.play()" });
    const start = (await game.status()).frame;
    await game.call("editor_step", { frames: 132 });
    expect(await game.call("eval", { code: "state.at()" })).toBeCloseTo(2.2, 1);
    const { frame } = await game.waitFor({ expression: "state.over" });
    expect([180, 181]).toContain(frame - start);
    expect((await game.call("get_sounds")).sounds).toEqual([
      { name: `${site.origin}/media/song.wav`, frame: start + 1, volume: 0.5 },
    ]);
    expect((await game.status()).uncontrolled).toBeUndefined();
  });
}

test("Tone.js keeps its beat on game time", async ({ open }) => {
  const game = await open(
    scripts("/lib/tone.js") +
      canvasGame(`state.beats = [];
      const player = new Tone.Player("/media/song.wav").toDestination();
      const synth = new Tone.Synth({ envelope: { release: 0.1 } }).toDestination();
      state.play = async () => {
        await Tone.loaded();
        await Tone.start();
        Tone.getTransport().scheduleRepeat((time) => {
          synth.triggerAttackRelease("C4", 0.1, time);
          Tone.getDraw().schedule(() => state.beats.push(time), time);
        }, "4n");
        Tone.getTransport().start();
        player.start();
      };`),
    { clock: "stepped" },
  );
  await game.call("eval", { code: "await state.play()" });
  const start = (await game.status()).frame;
  const { frame } = await game.waitFor({ member: "state.beats.length", value: 5 });
  // Four beats at 120 a minute, after Tone's lead of a tenth of a second.
  expect(frame - start).toBe(126);
  await expectGame(game).toHavePlayed("song");
  const notes = (await game.call("get_sounds")).sounds.filter(({ name }) => name === null);
  expect(notes.map((note) => note.frame - start).slice(0, 5)).toEqual([6, 36, 66, 96, 126]);
});

const phaserClip = (version) =>
  phaser(
    version,
    "type: Phaser.WEBGL",
    `preload() { this.load.video("clip", "/media/clip.webm", true); },
    create() {
      const clip = this.add.video(64, 36, "clip").play();
      state.video = clip.video;
    }`,
  );
const CLIPS = {
  Pixi: `${scripts("/pixi.js")}<script type="module">
    const state = (window.state = {});
    sameframe.expose({ state });
    const app = new PIXI.Application();
    await app.init({ width: 128, height: 72 });
    document.body.append(app.canvas);
    const texture = await PIXI.Assets.load("/media/clip.webm");
    app.stage.addChild(new PIXI.Sprite(texture));
    state.video = texture.source.resource;
  </script>`,
  "Phaser 3": phaserClip(3),
  "Phaser 4": phaserClip(4),
  "three.js": `<script type="module">
    import * as THREE from "/lib/three.module.js";
    const video = Object.assign(document.createElement("video"), { src: "/media/clip.webm" });
    sameframe.expose({ state: (window.state = { video }) });
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(128, 72);
    document.body.append(renderer.domElement);
    const scene = Object.assign(new THREE.Scene(), { background: new THREE.VideoTexture(video) });
    renderer.setAnimationLoop(() => renderer.render(scene, new THREE.Camera()));
    video.play();
  </script>`,
};

for (const [name, html] of Object.entries(CLIPS)) {
  test(`a video texture shows each frame's picture under ${name}`, async ({ open }) => {
    const game = await open(html, { clock: "stepped" });
    for (const seconds of [1, 4.5]) {
      const { capture } = await game.waitFor(
        { expression: `state.video?.currentTime >= ${seconds}` },
        { on_met: { capture: {} } },
      );
      expect(pictureNumber(decode(capture))).toBe(seconds * 30);
      await game.call("editor_step", { frames: 20 });
      expect(pictureNumber(decode(await game.call("capture_game_view")))).toBe(seconds * 30 + 10);
    }
    expect((await game.status()).uncontrolled).toBeUndefined();
  });
}
