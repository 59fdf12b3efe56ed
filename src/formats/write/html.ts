import { script, style } from "#report";
import { CLOSING, markShard, OPENING } from "./markup.js";
import type { Writer } from "./writer.js";

/** The demo's view, as one page that needs no other file. */
export const writer: Writer = {
  needs: () => ({ explanations: true, senses: true }),
  header: `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Word senses · polysem</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<header class="masthead"><h1>polysem</h1><p>Choose a word to see its senses.</p></header>
<main>${OPENING}
`,
  write({ pieces }) {
    // A lone text with no name of its own needs no title.
    const titled = pieces.some(({ document }) => document.id !== "1");
    return markShard(pieces, titled);
  },
  footer: `${CLOSING}</main>
<script>${script}</script>
</body>
</html>
`,
};
