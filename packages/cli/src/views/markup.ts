const STYLE = `
  :root { color-scheme: light; --line: light-dark(#d8dbe0, #363a42); font: 14px/1.45 system-ui, sans-serif; }
  :root[data-theme="dark"] { color-scheme: dark; }
  * { box-sizing: border-box; }
  body { display: grid; grid-template-columns: 320px minmax(0, 1fr); min-height: 100vh; margin: 0; background: light-dark(#f4f5f7, #191b1f); }
  form, main { display: flex; flex-direction: column; gap: 14px; padding: 20px; }
  form { border-right: 1px solid var(--line); background: Canvas; }
  h1 { margin: 0; font-size: 16px; overflow-wrap: anywhere; }
  h1 span, #description, #status, #empty { color: light-dark(#5b616b, #a0a6b0); font-weight: normal; }
  p { margin: 0; overflow-wrap: anywhere; }
  label { display: grid; flex: 1; gap: 4px; min-width: 0; font-weight: 600; }
  form > label { flex: none; }
  select, textarea, button { width: 100%; padding: 7px 10px; border: 1px solid var(--line); border-radius: 6px; background: Canvas; color: inherit; font: 14px system-ui, sans-serif; }
  textarea, pre, #log { font: 13px/1.45 ui-monospace, monospace; }
  textarea { resize: vertical; }
  button { cursor: pointer; }
  button:disabled { opacity: 0.5; cursor: default; }
  #call { border-color: #2563eb; background: #2563eb; color: white; }
  .row { display: flex; gap: 10px; }
  #problem { padding: 12px; border-radius: 6px; background: light-dark(#fde8e8, #44201f); color: light-dark(#9b1c1c, #fbb4b0); }
  pre, #log { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
  #problem:empty, #description:empty, #stage:not(:empty) + #empty { display: none; }
  #stage { width: var(--width); max-width: 100%; margin: 0 auto; }
  #stage:empty { display: none; }
  #empty { padding: 60px 20px; border: 1px dashed var(--line); border-radius: 10px; text-align: center; }
  iframe { display: block; width: 100%; height: 240px; border: 0; border-radius: 10px; background: Canvas; outline: 1px solid var(--line); }
  summary { margin-bottom: 6px; font-weight: 600; cursor: pointer; }
  #log { padding: 0; list-style: none; }
  #log li { padding: 4px 0; border-top: 1px solid var(--line); }
  @media (max-width: 760px) {
    body { display: block; }
    form, main { padding: 14px; }
    form { border-right: 0; border-bottom: 1px solid var(--line); }
  }`;

const escaped = (text: string): string => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

export const markup = (name: string, sandboxOrigin: string): string => `<!doctype html>
<html lang="en" data-sandbox="${sandboxOrigin}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Views of ${escaped(name)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<form>
  <h1><span>Views of</span> ${escaped(name)}</h1>
  <label>Tool <select id="tool"></select></label>
  <p id="description"></p>
  <label>Arguments, as JSON <textarea id="arguments" rows="5" spellcheck="false"></textarea></label>
  <div class="row">
    <button id="call" disabled>Call</button>
    <button id="cancel" type="button" disabled>Cancel</button>
  </div>
  <div class="row">
    <label>Theme <select id="theme"><option value="light">Light<option value="dark">Dark</select></label>
    <label>Width <select id="width">
      <option value="320px">Phone<option value="720px" selected>Chat<option value="100%">Full
    </select></label>
  </div>
  <p id="status" role="status">Waiting for the server…</p>
</form>
<main>
  <pre id="problem" role="alert"></pre>
  <div id="stage"></div>
  <p id="empty">Call a tool to see its view.</p>
  <details><summary>Result</summary><pre id="result"></pre></details>
  <details open><summary>From the view</summary><ol id="log"></ol></details>
</main>
<script type="module" src="page.js"></script>
</html>`;
