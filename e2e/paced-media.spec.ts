import { attach } from "sameframe/playwright";
import { barsVideo, serveFile, wav } from "./support/media.ts";
import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

/** The browser's own view of its media, saved before the runtime patches it. */
const NATIVES = `{
  const getter = (owner, name) => {
    const { get } = Object.getOwnPropertyDescriptor(owner.prototype, name);
    return (object) => get.call(object);
  };
  const { getFloatTimeDomainData } = AnalyserNode.prototype;
  window.real = {
    state: getter(BaseAudioContext, "state"),
    paused: getter(HTMLMediaElement, "paused"),
    position: getter(HTMLMediaElement, "currentTime"),
    loudness(analyser) {
      const samples = new Float32Array(analyser.fftSize);
      getFloatTimeDomainData.call(analyser, samples);
      return Math.max(...samples);
    },
  };
}`;

test("sound and video play for a person, and the game is told what it is when stepped", async ({
  browser,
  context,
  open,
  page,
  site,
}) => {
  serveFile(site, "/paced.wav", wav(30), { ranges: true });
  serveFile(site, "/paced.webm", await barsVideo(browser, site, 2), { ranges: true });
  await context.addInitScript(NATIVES);
  const game = await open(
    canvasGame(`
      state.log = [];
      const audio = (window.audio = new AudioContext());
      const volume = new GainNode(audio);
      volume.connect((window.meter = audio.createAnalyser())).connect(audio.destination);
      volume.gain.setValueAtTime(0.25, 0);
      const hum = new OscillatorNode(audio);
      hum.connect(volume);
      hum.start();
      window.music = new Audio("/paced.wav");
      window.film = Object.assign(document.createElement("video"), { src: "/paced.webm", loop: true });
      const note = (...what) => state.log.push([performance.now(), ...what].join());
      for (const media of [music, film])
        for (const type of ["play", "pause", "seeked", "timeupdate"]) media.addEventListener(type, () => note(type));
      onkeydown = () => {
        const beep = new AudioBufferSourceNode(audio, { buffer: audio.createBuffer(1, 4000, 44100) });
        beep.onended = () => note((state.ended = "ended"));
        beep.start();
        volume.gain.linearRampToValueAtTime(0.5, audio.currentTime + 0.1);
        music.play();
        film.play();
      };
      onFrame(() => {
        context.drawImage(film, 0, 0);
        const samples = new Uint8Array(1);
        meter.getByteTimeDomainData(samples);
        note(audio.currentTime, volume.gain.value, music.currentTime, film.currentTime, samples[0]);
      });`),
    { clock: "paced" },
  );
  const until = (expression: string) => game.waitFor({ expression });
  await page.mouse.click(10, 10);
  await until("Math.abs(real.loudness(meter) - 0.25) < 0.01");
  await page.keyboard.press("Space");
  await until("Math.abs(real.loudness(meter) - 0.5) < 0.01 && state.ended === 'ended'");
  await until("[music, film].every((media) => !real.paused(media) && real.position(media) > 0.3)");

  await game.call("editor_pause");
  await expect
    .poll(() => page.evaluate("[real.state(audio), real.paused(music), real.paused(film)]"))
    .toEqual(["suspended", true, true]);
  const timeline = await game.call("get_input_timeline");
  const again = await attach(await context.newPage(), { clock: "stepped" });
  await again.goto(page.url());
  await again.call("play_input", { timeline });
  expect(await again.page.evaluate("state.log")).toEqual(await page.evaluate("state.log"));
});
