/** The report's style sheet. It uses only the system's fonts, so the page needs no other file. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f9, #0f1118);
  --card: light-dark(#ffffff, #181b26);
  --well: light-dark(#f1f2f6, #10121a);
  --line: light-dark(#dfe2ea, #2a2f40);
  --text: light-dark(#1b1e2a, #e4e7f0);
  --faint: light-dark(#5d6478, #98a0b8);
  --link: light-dark(#2456d6, #8fb0ff);
  --bad: light-dark(#c5283d, #ff7b8a);
  --good: light-dark(#17784a, #5fd49a);
  --warn: light-dark(#8a5a00, #ffc933);
}
* { box-sizing: border-box; }
body {
  max-width: 1120px; margin: 0 auto; padding: 40px 24px 80px;
  font: 15px/1.5 system-ui, sans-serif; color: var(--text); background: var(--page);
  overflow-wrap: anywhere;
}
h1 { margin: 4px 0; font-size: 34px; line-height: 1.2; letter-spacing: -0.02em; }
h1.bad { color: var(--bad); }
h1.good { color: var(--good); }
h2 { margin: 44px 0 14px; font-size: 20px; }
h3 { margin: 10px 0 4px; font-size: 18px; white-space: pre-wrap; }
h4, dt, .product {
  margin: 0; font-size: 11px; font-weight: 600; letter-spacing: 0.07em;
  text-transform: uppercase; color: var(--faint);
}
h4 { margin: 22px 0 8px; }
p { margin: 0; }
a { color: var(--link); }
.faint, figcaption { color: var(--faint); }
.warn { color: var(--warn); }
pre, code { font: 12.5px/1.6 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
pre, .steps {
  max-height: 320px; margin: 0; padding: 12px 14px; overflow: auto;
  border-radius: 8px; background: var(--well);
}
.steps { padding-left: 40px; font-size: 14px; }
.steps li::marker { color: var(--faint); }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 12px; margin: 24px 0 0; }
.totals div, article, nav, .screens figure {
  border: 1px solid var(--line); border-radius: 12px; background: var(--card);
}
.totals div { padding: 12px 16px; }
dd { margin: 0; font-size: 22px; font-weight: 600; }
nav { margin-top: 12px; }
nav a {
  display: block; padding: 10px 16px; color: inherit; text-decoration: none;
  overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
}
nav a + a { border-top: 1px solid var(--line); }
nav a:hover { color: var(--link); }
article { margin-top: 20px; padding: 22px 24px 24px; }
.kind {
  margin-right: 8px; padding: 3px 10px; border-radius: 99px; font-size: 12px; font-weight: 600;
  color: var(--bad); background: color-mix(in srgb, var(--bad) 13%, transparent);
}
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr)); gap: 0 20px; }
.columns > * { min-width: 0; }
figure { margin: 0; }
figcaption { margin-top: 5px; font-size: 12.5px; }
img { display: block; width: 100%; height: auto; max-height: 260px; object-fit: contain; background: #000; }
.filmstrip { display: grid; grid-template-columns: repeat(auto-fill, minmax(230px, 1fr)); gap: 12px; }
.filmstrip img { border-radius: 6px; }
.filmstrip .failed img { outline: 3px solid var(--bad); }
.filmstrip .failed figcaption { color: var(--bad); font-weight: 600; }
.screens { display: grid; grid-template-columns: repeat(auto-fill, minmax(230px, 1fr)); gap: 14px; }
.screens figure { overflow: hidden; }
.screens figcaption { margin: 10px 12px; }
.screens figcaption p { max-height: 4.5em; overflow: auto; color: var(--text); }
.copyable { position: relative; margin-top: 8px; }
.copyable pre { max-height: 560px; padding-right: 80px; }
.copyable button {
  position: absolute; top: 8px; right: 14px; padding: 4px 12px; cursor: pointer;
  border: 1px solid var(--line); border-radius: 6px;
  font: inherit; font-size: 12px; color: inherit; background: var(--card);
}
`;
