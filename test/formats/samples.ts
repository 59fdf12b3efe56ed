const row = (line: string) => line.replaceAll(" ", "\t");

export const CONLLU = [
  "# newdoc id = menu",
  "# sent_id = s1",
  "# text = We've hot dogs.",
  row("1-2 We've _ _ _ _ _ _ _ _"),
  row("1 We we PRON PRP _ 2 nsubj _ _"),
  row("2 've have VERB VBP _ 0 root _ _"),
  row("3 hot hot ADJ JJ _ 4 amod _ _"),
  row("4 dogs dog NOUN NNS Number=Plur 2 obj _ SpaceAfter=No"),
  row("4.1 too _ _ _ _ _ _ 2:dep _"),
  row("5 . . PUNCT . _ 2 punct _ _"),
  "",
  "# sent_id = s2",
  row("1 Plants plant NOUN _ _ _ _ _ Sense=plant%1:03:00::"),
  row("2 grow grow VERB _ _ _ _ _ Note=x"),
  "",
  "",
].join("\n");

export const UNIFIED = `<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en">
<text id="d0">
<sentence id="d0.s0">
<wf lemma="new_york" pos="NOUN">New York</wf>
<wf lemma="&amp;" pos="CONJ">&amp;</wf>
<instance id="d0.s0.t0" lemma="plant" pos="NOUN">plants</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d0.s1"><instance id="d0.s1.t0" lemma="grow" pos="VERB">Grow</instance></sentence>
</text>
</corpus>
`;

export const SENSEVAL = `<?xml version="1.0"?>
<!DOCTYPE corpus SYSTEM "all-words.dtd">
<corpus lang="en">
<text id="d0">
He <head id="t1" sats="t2">looked</head> it <sat id="t2">up</sat> .
<head id="t3">Run</head>
</text>
</corpus>
`;

export const JSONL = '{"id":7,"text":"A bank.","labels":[{"start":2,"end":6,"sense":"x"}]}\n\n{"text":"Two"}\n';

export const BCCWJ = [
  row("サブコーパス サンプル 開始位置 終了位置 短単位分類語彙表 類 部門 中項目 分類項目 機能語/内容語 助動詞"),
  row("PN a 10 30 1.4000      "),
  row("PN b 10 20 3.1300      ようだ"),
  row("PN a 40 50       た"),
  row("PN a 30 40 -      "),
].join("\n");
