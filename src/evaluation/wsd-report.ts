import { areaY, dot, line, type PlotOptions, rectY, ruleX, ruleY } from "@observablehq/plot";
import type { Perplexity } from "./perplexity.js";
import { type Chart, COLOURS, type Report, type Section } from "./report.js";
import type { WsdNumbers } from "./wsd.js";

const fixed = (value: number): string => value.toFixed(3);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const whole = (count: number): string => count.toLocaleString("en");

type Series = Record<string, [x: number, y: number][]>;

/** A line for each series, over any marks of the options. Lines of two points are levels, and are dashed. */
function lines(series: Series, options: PlotOptions): PlotOptions {
  const marks = Object.entries(series).flatMap(([name, points]) => {
    const colour = (): string => name;
    if (points.length === 2 && points[0][1] === points[1][1])
      return line(points, { stroke: colour, strokeDasharray: "6 4" });
    return [line(points, { stroke: colour }), dot(points, { fill: colour, r: 2.5 })];
  });
  const color = { domain: Object.keys(series), range: COLOURS, legend: true };
  const y = { label: "Recall", grid: true, nice: true };
  return { color, y, ...options, marks: [...(options.marks ?? []), ...marks] };
}

function histogram(name: string, { overall, histogram: bins }: Perplexity): Chart {
  const half = bins.length > 1 ? (bins[1].upTo - bins[0].upTo) / 2 : 0.5;
  let sum = 0;
  const all = bins.map(({ upTo, share }) => {
    sum += share;
    return { from: upTo - half, to: upTo + half, share, sum };
  });
  const marks = [
    rectY(all, { x1: "from", x2: "to", y: "sum", fill: COLOURS[0], fillOpacity: 0.2 }),
    rectY(all, { x1: "from", x2: "to", y: "share", fill: COLOURS[0], inset: 0.5 }),
    ruleX([overall], { stroke: COLOURS[1], strokeWidth: 2 }),
    ruleY([0]),
  ];
  const caption = `${name}: tokens by their word's perplexity (dark), cumulated (light), and the whole set's (line).`;
  return {
    caption,
    plot: { marks, x: { label: "Perplexity" }, y: { label: "Tokens (%)", percent: true, grid: true } },
  };
}

function ambiguity({ ambiguity: { gold, candidates, meanCandidates, oneSense } }: WsdNumbers): Section {
  const rows = [
    ["Perplexity of the gold senses", gold.overall.toFixed(2), "1.35"],
    ["Perplexity of the candidates", candidates.overall.toFixed(2), "6.33"],
    ["Mean number of candidates", meanCandidates.toFixed(2), ""],
    ["Tokens whose word takes one sense", percent(oneSense), "62.8%"],
  ];
  const charts = [histogram("Gold senses", gold), histogram("Candidates", candidates)];
  return {
    title: "Ambiguity (figure 3)",
    blocks: [charts, { columns: ["", "here", "the paper, on SemEval-2010"], rows }],
  };
}

function variants({ instances, settings, variants: all }: WsdNumbers): Section {
  const { alpha, neighbours, sweeps, seeds } = settings;
  const rows = all.map(({ name, median, lowest, highest, lead }, index) => [
    name,
    fixed(median),
    `${fixed(lowest)} to ${fixed(highest)}`,
    index === 0 ? "" : `${fixed(lead.value)} (${lead.interval.map(fixed).join(" to ")})`,
  ]);
  return {
    title: "Variants and controls",
    blocks: [
      `${whole(instances)} instances, alpha ${alpha}, ${neighbours} neighbours, ${whole(sweeps)} sweeps, ${seeds} seeds. Recall is scorer2's. As in the paper, only the instances are in the graph.`,
      { columns: ["", "median recall", "range over seeds", "the hierarchical model's lead (95% interval)"], rows },
      "Shuffling keeps the graph's shape but lets its tokens change places at random. What that control still scores comes from the sense distance, and not from contexts. Intervals are bootstrapped over instances.",
    ],
  };
}

function alphas({ alphas: points, variants: all, settings }: WsdNumbers): Section {
  const x = { type: "log", label: "Alpha", ticks: [0.001, 0.01, 0.1, 1], tickFormat: String } as const;
  const over = (value: (point: WsdNumbers["alphas"][number]) => number): Series[string] =>
    points.map((point) => [point.alpha, value(point)]);
  const levels = all
    .filter(({ name }) => name.startsWith("flat"))
    .map(({ name, median }) => [name, [0.001, 1].map((alpha) => [alpha, median])]);
  const band = areaY(points, {
    x: "alpha",
    y1: ({ recall }) => recall.interval[0],
    y2: ({ recall }) => recall.interval[1],
    fill: COLOURS[0],
    fillOpacity: 0.15,
  });
  const recall = {
    hierarchical: over((point) => point.recall.value),
    "hierarchical, one-token moves only": over(({ oneToken }) => oneToken.recall),
    ...Object.fromEntries(levels),
  };
  const agreement = {
    "with block moves": over((point) => point.agreement),
    "one-token moves only": over(({ oneToken }) => oneToken.agreement),
  };
  const best = points.reduce((top, point) => (point.recall.value > top.recall.value ? point : top));
  const y = { label: "Answers alike (%)", percent: true, grid: true, nice: true };
  return {
    title: "Alpha (figure 4)",
    blocks: [
      [
        {
          caption: "Recall, with the hierarchical model's 95% interval. Flat models are medians over the seeds.",
          plot: lines(recall, { x, marks: [band] }),
        },
      ],
      `The best recall is ${fixed(best.recall.value)}, at alpha ${best.alpha}. The paper's, on SemEval-2010, is 0.482 at 0.08.`,
      [
        {
          caption: `How far two seeds agree after ${whole(settings.sweeps)} sweeps. The paper ran 100,000 of one-token moves.`,
          plot: lines(agreement, { x, y, height: 280 }),
        },
      ],
    ],
  };
}

function size({ parts }: WsdNumbers): Section {
  const series: Series = {};
  for (const { alpha, parts: count, recall } of parts) {
    series[`alpha ${alpha}`] ??= [];
    series[`alpha ${alpha}`].push([1 / count, recall]);
  }
  const tickFormat = (share: number): string => (share === 1 ? "all" : `1/${Math.round(1 / share)}`);
  const x = { type: "log", label: "Size of a part", ticks: parts.map((point) => 1 / point.parts), tickFormat } as const;
  const caption =
    "Recall over all instances, when they are cut in order into parts that are solved apart. In small parts more words lack neighbours, and get their first sense.";
  return {
    title: "Data size (figure 5)",
    blocks: [[{ caption, plot: lines(series, { x: { ...x, ticks: [...new Set(x.ticks)] } }) }]],
  };
}

function growth({ growth: points }: WsdNumbers): Section {
  const series: Series = {
    "nearest neighbours": points.map(({ tokens, recall }) => [tokens, recall]),
    "shuffled neighbours": points.map(({ tokens, shuffled }) => [tokens, shuffled]),
  };
  const x = {
    type: "log",
    label: "Tokens in the graph",
    ticks: points.map(({ tokens }) => tokens),
    tickFormat: whole,
  } as const;
  const rows = points.map(({ words, tokens, recall, shuffled }, index) => [
    ["the instances", "all words of the corpus, as in polysem tag"][index] ?? `and ${whole(words)} words of background`,
    ...[whole(tokens), fixed(recall), fixed(shuffled)],
  ]);
  const chart = {
    caption: "Recall on the same instances as unlabelled words join them.",
    plot: lines(series, { x, marginRight: 35 }),
  };
  return {
    title: "Unlabelled text (the paper's future work)",
    blocks: [[chart], { columns: ["in the graph", "tokens", "recall", "shuffled"], rows }],
  };
}

export function wsdReport(corpus: string, numbers: WsdNumbers): Report {
  const sections = [variants, ambiguity, alphas, size, growth].map((section) => section(numbers));
  sections[0].blocks.unshift(`The experiments of Tanigaki, Tokumoto, Munaka and Sagisaka, on ${corpus}.`);
  return { title: "Hierarchical Bayesian word sense disambiguation", sections, numbers: { corpus, ...numbers } };
}
