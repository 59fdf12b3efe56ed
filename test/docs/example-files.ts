import { BCCWJ } from "../formats/samples.js";
import { LITTLE_WLSP } from "../import/little-wlsp.js";

/** Sentences with their nouns' senses. Several of those share a category, so that embeddings can be ranked. */
const SENTENCES = [
  "The dog%1:05:00:: chased a horse%1:05:00:: along the bank%1:17:01:: of the river%1:17:00:: .",
  "A goose%1:05:00:: flew over the lake%1:17:00:: and the mountain%1:17:00:: .",
  "The coach%1:18:01:: thanked the farmer%1:18:00:: and the teacher%1:18:00:: .",
].map((sentence) =>
  sentence.split(" ").map((token) => ({ form: token.split("%")[0], sense: token.includes("%") && token })),
);

/** Words must come several times to get vectors. */
const CORPUS = Array(40)
  .fill(SENTENCES)
  .flat()
  .map((tokens, s) => tokens.map((token, t) => ({ ...token, id: `s${s}.t${t}` })));

const lines = (corpus, write) => corpus.map((tokens) => `${write(tokens)}\n`).join("");
const keyOf = (corpus, prefix = "") =>
  lines(
    corpus.flat().filter(({ sense }) => sense),
    ({ id, sense }) => `${prefix}${id} ${sense}`,
  );
const xmlOf = (corpus, sentence, write) =>
  `<corpus><text id="d">${lines(corpus, (tokens) => `<${sentence}>${tokens.map(write).join(" ")}</${sentence}>`)}</text></corpus>`;

const PROSE = lines(CORPUS, (tokens) => tokens.map(({ form }) => form).join(" "));
const SEMCOR = xmlOf(CORPUS, "sentence", ({ form, sense, id }) =>
  sense ? `<instance id="${id}" lemma="${form}" pos="NOUN">${form}</instance>` : `<wf>${form}</wf>`,
);
const TEST = CORPUS.slice(0, 6);
const SENSEVAL = xmlOf(TEST, "s", ({ form, sense, id }) => (sense ? `<head id="${id}">${form}</head>` : form));

const lmf = (language, word, definition) => `<LexicalResource><Lexicon id="${language}" language="${language}">
  <LexicalEntry id="${language}-w"><Lemma writtenForm="${word}" partOfSpeech="n"/><Sense id="${language}-s" synset="${language}-1"/></LexicalEntry>
  <Synset id="${language}-1" ili="i1" partOfSpeech="n"><Definition>${definition}</Definition></Synset>
</Lexicon></LexicalResource>`;

/** With a second section in one division, so that each has a rival. */
const WLSP = `${LITTLE_WLSP}1,1,A,体,部門,中項目,言語,1.3100,01,01,01,言葉,言葉,ことば,逆\r
1,1,A,体,部門,中項目,語,1.3110,01,01,01,単語,単語,たんご,逆\r\n`;
const JAPANESE = "人は日本の森で猫と犬を研究する。\n心はピアノとコンピューターの言葉と単語を書く。\n".repeat(60);
const ARTICLES = ["1.2000", "1.2590", "1.5270", "1.5501", "1.3065", "1.3000", "1.3100", "1.3110"];
const BCCWJ_ROWS = Array.from(
  { length: 480 },
  (_, at) => `PN\ts${at >> 3}\t${at}\t${at + 1}\t${ARTICLES[at % 8]}${"\t".repeat(6)}`,
);
const BCCWJ_WLSP = [BCCWJ.split("\n")[0], ...BCCWJ_ROWS].join("\n");

/** Node encodes no Shift_JIS, so each character's two bytes are found by decoding them all. */
function shiftJis(text: string): Uint8Array {
  const decoder = new TextDecoder("shift_jis");
  const pairs = Array.from({ length: 0x6b00 }, (_, at) => [0x81 + (at >> 8), at & 0xff]);
  const bytes = new Map(pairs.map((pair) => [decoder.decode(Uint8Array.from(pair)), pair]));
  return Uint8Array.from([...text].flatMap((character) => bytes.get(character) ?? character.charCodeAt(0)));
}

const PROSE_FILES = [
  "article.txt",
  "reviews.txt",
  "articles/a.txt",
  "match-reports/a.txt",
  "background/a.txt",
  "gutenberg/a.txt",
  "reuters/training/1",
  "reuters/test/2",
];

/** A small stand-in for each file that the examples name. Those that end in .gz are not yet packed. */
export const EXAMPLE_FILES = {
  ...Object.fromEntries(PROSE_FILES.map((name) => [name, PROSE])),
  "site/a.html": "<p>A river <b>bank</b>.</p>",
  "notes/a.txt": "They moved the crane.",
  "notes.txt": "The python squeezes its prey.",
  "labelled.jsonl":
    '{ "id": "n1", "text": "The plant closed.", "labels": [{ "start": 4, "end": 9, "sense": "plant%1:06:01::" }] }',
  "corrections.jsonl":
    '{ "text": "They moved the crane.", "labels": [{ "start": 15, "end": 20, "sense": "crane%1:05:00::" }] }',
  "ALL.gold.key.txt": keyOf(TEST),
  "answers.key": keyOf(TEST),
  "test.xml": SENSEVAL,
  "test.key": keyOf(TEST, "d "),
  "EnglishAW.test.xml": SENSEVAL,
  "EnglishAW.test.key": keyOf(TEST, "d "),
  "semcor.data.xml": SEMCOR,
  "semcor.data.xml.gz": SEMCOR,
  "semcor.gold.key.txt": keyOf(CORPUS),
  "semcor.gold.key.txt.gz": keyOf(CORPUS),
  "glossary.tsv": [
    "id\tword\tdefinition\tparent",
    "snake\tpython\ta large snake that squeezes its prey\tanimal",
    "language\tPython\ta programming language\t",
    "animal\t\ta living thing that moves\t",
  ].join("\n"),
  "english-wordnet.xml.gz": lmf("en", "dog", "an animal that barks"),
  "omw-en.xml": lmf("en", "dog", "an animal that barks"),
  "omw-es.xml": lmf("es", "perro", "animal que ladra"),
  "spanish.vec": "3 2\nperro 1 0\nanimal 1 1\nladra 0 1\n",
  "bunruidb.txt": shiftJis(WLSP),
  "japanese-texts/a.txt": JAPANESE,
  "wiki-kyoto.txt.gz": JAPANESE,
  "aozora.txt.gz": JAPANESE,
  "BCCWJ-WLSP.txt": BCCWJ_WLSP,
  "BCCWJ-WLSP.txt.gz": BCCWJ_WLSP,
};
