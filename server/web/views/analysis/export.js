// Taking a study elsewhere: as text to copy, a link, a diagram or a file.

import { diagramOf } from "../../boards/diagram.js";
import { fetchApi } from "../../connection.js";
import { button, field, h, openDialog } from "../../dom.js";
import { writeLink } from "../../study/links.js";
import { isSetUp, skippedPlies } from "../../study/positions.js";
import { addressOf } from "../../study/shelf.js";
import { movesOf } from "../../study/steps.js";
import { moveText, refusalText, studyTitle, t } from "../../words.js";
import { FORMATS, formatQuery, formatTitle } from "../downloads.js";

/** @import { Study } from "../../study/study.js" */

/** The current line, in a form that can be pasted back. @type {(study: Study) => string} */
const lineText = ({ setup, line }) => {
  if (setup.game !== "xiangqi")
    return line()
      .flatMap(({ ply }) => (ply ? moveText(setup.game, ply) : []))
      .join(" ");
  const skipped = skippedPlies(setup);
  const words = line().flatMap(({ ply, depth }) => {
    const number = Math.ceil((depth + skipped) / 2);
    const prefix = (depth + skipped) % 2 ? `${number}. ` : depth === 1 ? `${number}... ` : "";
    return ply ? prefix + moveText(setup.game, ply) : [];
  });
  return (isSetUp(setup) && words.length ? `[FEN "${setup.fen}"] ` : "") + words.join(" ");
};

/** @type {(control: HTMLElement) => void} */
const showCopied = (control) => {
  control.textContent = t("copied");
  setTimeout(() => (control.textContent = t("copy")), 1500);
};

/** @type {(name: string, label: string, value: string) => HTMLElement} */
const copyable = (name, label, value) => {
  const text = h("input", { name, value, readonly: true, onfocus: () => text.select() });
  const copy = () => {
    text.select();
    // `navigator.clipboard` is missing on a LAN, where the page is plain HTTP.
    if (document.execCommand("copy")) showCopied(control);
  };
  const control = button(t("copy"), copy, { class: "copy" });
  return h("div", { class: "row bottom" }, field(label, text), control);
};

/** @type {(file: Blob, name: string) => void} */
const download = (file, name) => {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

/** @type {(study: Study, board: HTMLElement) => Promise<void>} */
export const openExport = async (study, board) => {
  const { setup, current, origin } = study;
  const [canvas, stem] = [await diagramOf(board), studyTitle(setup, study.tags, origin)];
  const problem = h("p", { class: "problem", role: "alert" });
  /** @type {(work: Promise<unknown>) => Promise<unknown>} */
  const attempt = (work) =>
    work.then(
      () => (problem.textContent = ""),
      (error) => (problem.textContent = refusalText(error)),
    );

  /** @type {(format: string) => Promise<void>} */
  const saveAs = async (format) => {
    const response = await fetchApi(`export?${formatQuery(format)}`, JSON.stringify(study.bareTree()));
    download(await response.blob(), `${stem}.${format === "gbk" ? "pgn" : format}`);
  };
  const files = FORMATS[setup.game].study.map((format) =>
    button(`↓ ${format.toUpperCase()}`, () => attempt(saveAs(format)), { title: formatTitle(format) }),
  );

  /** @type {Promise<Blob>} */
  const png = new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
  const copyImage = () =>
    attempt(navigator.clipboard.write([new ClipboardItem({ "image/png": png })]).then(() => showCopied(copy)));
  const copy = button(t("copy"), copyImage, { class: "copy" });
  const diagram = h(
    "div",
    { class: "row diagram" },
    h("img", { src: canvas.toDataURL(), alt: t("diagram") }),
    h(
      "div",
      { class: "stack grow" },
      h("span", { class: "faint" }, t(isSecureContext ? "diagram" : "diagramByMenu")),
      h(
        "div",
        { class: "row wrap" },
        isSecureContext && copy,
        button("↓ PNG", async () => download(await png, `${stem}.png`)),
      ),
    ),
  );

  /** @type {(address: string) => string} */
  const link = (address) => new URL(address, location.href).href;
  const [moves, shown] = [lineText(study), current.position?.board];
  const dialog = openDialog(
    t("exportTitle"),
    h(
      "div",
      { class: "stack export" },
      h("div", { class: "field" }, h("span", {}, t("wholeStudy")), h("div", { class: "row wrap" }, files)),
      shown?.game === "xiangqi" && copyable("fen", "FEN", shown.fen),
      moves !== "" && copyable("moves", t("thisLine"), moves),
      copyable("link", t("lineLink"), link(writeLink(setup, movesOf(study.line()), current.depth))),
      origin.stored && copyable("study", t("studyLink"), link(addressOf(study))),
      diagram,
    ),
    problem,
    h(
      "div",
      { class: "row end" },
      button(t("close"), () => dialog.close(), { class: "primary" }),
    ),
  );
};
