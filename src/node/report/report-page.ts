/** An exploration as one HTML file. `html` escapes every value, so the game's text stays text. */
import { createHash } from "node:crypto";
import path from "node:path";
import { html, raw } from "hono/html";
import type { Screen, Thumbnail } from "../../replay/explore/result.ts";
import type { Report, SavedFinding } from "./report.ts";
import { STYLE } from "./style.ts";
import * as wording from "./wording.ts";

type Markup = ReturnType<typeof html>;

/** By this a later run knows the page as one that it may replace. */
export const GENERATOR = '<meta name="generator" content="sameframe explore">';

const SCRIPT = `for (const button of document.querySelectorAll("button")) {
  button.onclick = () => {
    getSelection().selectAllChildren(button.previousElementSibling);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  };
}`;

export async function reportPage(report: Report): Promise<string> {
  const { url, seed, findings, screens, totals } = report;
  const hash = createHash("sha256").update(SCRIPT).digest("base64");
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  const figures = {
    "Game time": wording.duration(totals.playedSeconds),
    "Real time": wording.duration(totals.elapsedMs / 1000),
    Frames: totals.frames.toLocaleString("en"),
    Inputs: totals.inputs.toLocaleString("en"),
    Screens: screens.length,
  };
  const notes = wording.notes(report);
  return `${await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
${raw(GENERATOR)}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${wording.headline(report)} · sameframe explore</title>
<style>${raw(STYLE)}</style>
<header>
  <p class="product">sameframe explore</p>
  <h1 class="${findings.length > 0 ? "bad" : "good"}">${wording.headline(report)}</h1>
  <p class="faint">Played ${report.folder ?? url} with seed ${seed}. ${wording.ending(report)}</p>
  <dl class="totals">
    ${Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>
</header>
${findings.length > 1 && html`<nav>${findings.map(link)}</nav>`}
${findings.map(article)}
<h2>Screens reached</h2>
${screens.length > 0 ? html`<div class="screens">${screens.map(screen)}</div>` : html`<p class="faint">None.</p>`}
${notes.length > 0 && html`<h2>Notes</h2><ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>`}
<script>${raw(SCRIPT)}</script>
</html>`}`;
}

function link({ kind, message }: SavedFinding, index: number): Markup {
  return html`<a href="#finding-${index + 1}"><span class="kind">${wording.KIND_NAMES[kind]}</span>${message}</a>`;
}

function article(finding: SavedFinding, index: number): Markup {
  const { kind, message, stack, steps, filmstrip, recording, recordingFile } = finding;
  const doubt = wording.doubt(finding);
  const download = `data:application/json;base64,${Buffer.from(JSON.stringify(recording)).toString("base64")}`;
  const name = path.basename(recordingFile);
  return html`<article id="finding-${index + 1}">
  <span class="kind">${wording.KIND_NAMES[kind]}</span>
  <h3>${message}</h3>
  <p class="faint">${wording.whenItFailed(finding)} ${finding.reproduced && "A replay failed in the same way."}</p>
  ${doubt && html`<p class="warn">${doubt}</p>`}
  ${filmstrip.length > 0 && html`<h4>What led to it</h4><div class="filmstrip">${filmstrip.map((picture) => filmstripCell(picture, finding))}</div>`}
  <div class="columns">
    ${steps.length > 0 && html`<section><h4>Inputs</h4><ol class="steps">${steps.map((step) => html`<li>${step}</li>`)}</ol></section>`}
    ${stack && html`<section><h4>Stack</h4><pre>${wording.gameStack(stack)}</pre></section>`}
  </div>
  <h4>Recording</h4>
  <p><a download="${name}" href="${download}">Download ${name}</a>, or play it from where it was saved:</p>
  ${copyable(finding.replayCommand)}
  <h4>A test that fails until this is fixed</h4>
  ${copyable(finding.test)}
</article>`;
}

function filmstripCell(picture: Thumbnail, finding: SavedFinding): Markup {
  const { load, frame } = picture;
  const failed = load === finding.load && frame === finding.frame;
  const caption = `${finding.load > 0 ? `Load ${load}, frame` : "Frame"} ${frame}${failed ? ", which failed" : ""}`;
  return html`<figure class="${failed ? "failed" : ""}">${image(picture)}<figcaption>${caption}</figcaption></figure>`;
}

function screen({ picture, texts, inputs }: Screen): Markup {
  const when = inputs > 0 ? `After ${wording.counted(inputs, "input")}` : "With no input";
  return html`<figure>${picture && image(picture)}<figcaption><p>${texts.join(" · ")}</p>${when}</figcaption></figure>`;
}

function image({ frame, width, height, base64 }: Thumbnail): Markup {
  return html`<img alt="Frame ${frame}" width="${width}" height="${height}" src="data:image/png;base64,${base64}">`;
}

function copyable(text: string): Markup {
  return html`<div class="copyable"><pre>${text}</pre><button type="button">Copy</button></div>`;
}
