// The user interface's messages, as [Japanese, English].
import { site } from "./dom.js";

const formatCount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const formatArrows = (arrow) => (size) => arrow.repeat(size >= 1.5 ? 3 : size >= 0.5 ? 2 : 1);

export const MESSAGES = {
  tagline: [`${site.name} へのリンクを確認して仕上げる`, `Review links to ${site.name}`],
  otherLanguage: ["English", "日本語"],
  text: ["文章", "Text"],
  textPlaceholder: ["文章を貼り付けるか、ファイルをドロップしてください", "Paste a text, or drop a file here"],
  example: ["例文を入れる", "Try an example"],
  openFile: ["ファイルを開く", "Open file"],
  pageTitle: ["このページの題名", "This page's title"],
  pageTitlePlaceholder: ["自己リンクを防ぎます", "Optional: prevents self-links"],
  inputFormat: ["入力の形式", "Input format"],
  outputFormat: ["出力の形式", "Output format"],
  "format.text": ["テキスト", "Plain text"],
  "format.html": ["HTML", "HTML"],
  "format.markdown": ["Markdown", "Markdown"],
  "format.wikitext": ["ウィキテキスト", "Wikitext"],
  formatDetected: [(name) => `${name} として読み込みました。`, (name) => `${name} detected. Its markup is preserved.`],
  formatEscaped: [
    (name) => `${name} のようです。テキストのままでは、記法がエスケープされて出力されます。`,
    (name) => `This looks like ${name}. As plain text, its markup is escaped in the output.`,
  ],
  switchFormat: [(name) => `${name} として読む`, (name) => `Read as ${name.replace("Plain", "plain")}`],
  textReplaced: ["文章をファイルの内容に置き換えました。", "The file replaced your text."],
  undo: ["元に戻す", "Undo"],

  result: ["結果", "Result"],
  linkCount: [(count) => `リンク ${count.toLocaleString("ja")} 件`, (count) => formatCount(count, "link")],
  appliedCount: [(count) => `指定 ${count} 件を適用`, (count) => `${formatCount(count, "decision")} applied`],
  linking: ["リンクを付けています…", "Linking…"],
  retry: ["再試行", "Retry"],
  threshold: ["しきい値", "Threshold"],
  maxLinks: ["リンク数の上限", "Link limit"],
  noLimit: ["なし", "None"],
  everyMention: ["2回目以降もリンク", "Every mention"],
  dates: ["日付・数値もリンク", "Dates and numbers"],
  guessNames: ["未知の名前を推測", "Guess unknown names"],
  empty: ["文章を入力すると、ここにリンクが付きます。", "Enter a text above, and its links appear here."],
  copy: ["コピー", "Copy"],
  copied: ["コピーしました", "Copied"],
  copyManually: ["下の欄からコピー", "Copy from below"],
  download: ["ダウンロード", "Download"],

  lookup: ["語句を調べる", "Look up a phrase"],
  lookupButton: ["調べる", "Look up"],
  details: ["語句の詳細", "Phrase details"],
  guide: [
    "結果の中の語をクリックするか範囲を選ぶと、判定の理由を確かめ、リンク先を変更できます。",
    "Click any word of the result, or select several, to see why it is or is not linked and to change its target.",
  ],
  legendSample: ["語句", "abc"],
  legendCandidate: ["リンクしなかった候補", "Candidate, not linked"],
  legendGuessed: ["推測した名前", "Guessed name"],
  keys: [
    "Tab で結果へ、← → で語句を移動、Enter で詳細へ、Esc で戻ります。",
    "Tab to the result, move with ← and →, press Enter for details and Esc to return.",
  ],
  close: ["閉じる", "Close"],
  linked: ["リンクする", "Linked"],
  notLinked: ["リンクしない", "Not linked"],
  guessedTitle: [(title) => `${title}（推測）`, (title) => `${title} (guessed)`],
  guessWarning: ["推測した名前です。このページは存在しない可能性があります。", "A guessed name: its page may not exist."],
  explaining: ["理由を調べています…", "Explaining…"],
  linkedElsewhere: ["同じ語句の別の箇所にリンクしています。", "Another mention of it is linked."],
  unknownPhrase: ["このサイトのリンクや題名にない語句です。", "No link or title on the site has this phrase."],
  notCandidate: ["この位置ではリンクの候補になりません。", "It is not a link candidate at this position."],
  notInText: ["この文章にはない語句です。", "It is not in this text."],
  overlapping: ["この位置のほかの語句", "Other phrases here"],
  allow: ["常にリンク", "Always link"],
  block: ["リンクから除外", "Never link"],
  targets: ["リンク先", "Target"],
  openTarget: [(title) => `「${title}」を開く`, (title) => `Open ${title}`],
  targetPlaceholder: ["別の題名か URL", "Another title or URL"],
  setTarget: ["指定", "Set"],
  customTarget: [(target) => `指定中: ${target}`, (target) => `Your target: ${target}`],
  targetRequired: ["リンク先の題名か URL を入力してください。", "Enter the title or URL to link to."],
  invalidTarget: [
    "記事の題名か、http(s):// または / で始まる URL を入力してください。",
    "Enter a valid article title, or a URL that starts with http(s):// or /.",
  ],
  unknownTitle: ["この題名のページはモデルにありません。存在するか確かめてください。", "The model has no page with this title. Check that it exists."],
  decisionIneffective: ["指定は保存しましたが、この文章ではリンクできません。", "Your decision is saved, but adds no link to this text."],
  reasons: ["理由", "Why"],
  score: ["スコア", "Score"],
  "factor.positive": [formatArrows("▲"), formatArrows("▲")],
  "factor.negative": [formatArrows("▼"), formatArrows("▼")],
  counts: [
    (info) => `この語句を含む ${info.text_docs.toLocaleString("ja")} 記事のうち、${info.anchor_docs.toLocaleString("ja")} 記事がリンクしています。`,
    (info) => `Linked in ${info.anchor_docs.toLocaleString("en")} of the ${formatCount(info.text_docs, "article")} containing it.`,
  ],
  cooccurrence: [(phrase) => `この文章での共起語: ${phrase}`, (phrase) => `Co-occurring phrase in this text: ${phrase}`],
  allFeatures: ["すべての素性", "All features"],

  decisions: ["指定", "Decisions"],
  decisionsEmpty: ["リンク先の変更や除外の指定が、ここに並びます。", "Targets that you choose and phrases that you exclude are listed here."],
  decisionsSaved: ["このブラウザーに保存され、すべての文章に適用されます。", "Saved in this browser, and applied to every text."],
  decisionsUnsaved: ["このブラウザーには保存できません。ダウンロードしてください。", "This browser cannot save them. Download them before you leave."],
  decisionsReset: ["指定をすべて消去しました。", "All decisions were removed."],
  never: ["リンクしない", "never"],
  removeDecision: [(phrase) => `「${phrase}」の指定を消去`, (phrase) => `Remove the decision for ${phrase}`],
  downloadGlossary: ["用語集をダウンロード", "Download glossary"],
  reset: ["すべて消去", "Reset"],
  "status.applied": ["適用中", "applied"],
  "status.absent": ["文章になし", "not in text"],
  "status.ineffective": ["効果なし", "no effect"],
  model: [
    (model) => `モデル ${model.version} · ${model.articles.toLocaleString("ja")} 記事${model.dump_date ? ` · ダンプ ${model.dump_date}` : ""}\n${model.licence ?? ""}`,
    (model) => `Model ${model.version} · ${formatCount(model.articles, "article")}${model.dump_date ? ` · Dump ${model.dump_date}` : ""}\n${model.licence ?? ""}`,
  ],

  "error.tooLarge": ["文章が長すぎます。分けて入力してください。", "The text is too long for this server. Enter it in parts."],
  "error.unreachable": ["サーバーに接続できません。", "The server is unreachable."],
  "error.timeout": ["サーバーから応答がなく、タイムアウトしました。", "The request timed out."],
  "error.busy": ["サーバーが混雑しているか、処理が時間内に終わりませんでした。", "The server is busy, or could not finish in time."],
  "error.rejected": [(detail) => `処理できませんでした: ${detail}`, (detail) => `The server rejected the request: ${detail}`],
  "error.fileTooLarge": [(name) => `${name} はこのサーバーには大きすぎます。`, (name) => `${name} is too large for this server.`],
  "error.fileEncoding": [
    (name) => `${name} を UTF-8 のテキストとして読めません。UTF-8 で保存し直すか、wikianchor link を使ってください。`,
    (name) => `${name} cannot be read as UTF-8 text. Save it as UTF-8, or use wikianchor link.`,
  ],

  "reason.linked": ["スコアがしきい値以上です。", "Its score reaches the threshold."],
  "reason.allowed": ["常にリンクする指定です。", "You chose to always link it."],
  "reason.glossary": ["リンク先を指定した語句です。", "You chose its target."],
  "reason.below_threshold": ["スコアがしきい値未満です。", "Its score is below the threshold."],
  "reason.overlap": ["より良い語句と重なっています。", "A better phrase overlaps it."],
  "reason.repeated": ["同じものが先に出ています。", "The same thing is mentioned earlier."],
  "reason.already_linked": ["文書に同じページへのリンクがあります。", "The document already links that page."],
  "reason.self_link": ["このページ自身へのリンクになります。", "It would link to this page itself."],
  "reason.name_part": ["人名の一部です。", "It is part of a person's name."],
  "reason.excluded": ["見出しやコードなど、リンクを置けない位置です。", "It is in a heading, code or other markup that takes no link."],
  "reason.blocked": ["除外する指定です。", "You chose to never link it."],
  "reason.date": ["日付・数値・単位です。", "It is a date, number or unit."],
  "reason.no_target": ["リンクできるページがありません。", "It has no page to link to."],
  "reason.over_limit": ["リンク数の上限を超えます。", "The link limit is reached."],
};

const LANGUAGES = ["ja", "en"];
const requestedLanguage = new URLSearchParams(location.search).get("lang") ?? navigator.language;
export let language = requestedLanguage.startsWith("ja") ? "ja" : "en";

export function translate(key, ...values) {
  const message = MESSAGES[key][LANGUAGES.indexOf(language)];
  return typeof message === "function" ? message(...values) : message;
}

export const translateError = (error) => translate(error.messageKey, error.message);

export function translatePage() {
  document.documentElement.lang = language;
  for (const [attribute, property] of [["message", "textContent"], ["label", "ariaLabel"], ["placeholder", "placeholder"]]) {
    for (const node of document.querySelectorAll(`[data-${attribute}]`)) node[property] = translate(node.dataset[attribute]);
  }
}

export function switchLanguage() {
  language = language === "ja" ? "en" : "ja";
  history.replaceState(null, "", `?lang=${language}`);
  translatePage();
}
