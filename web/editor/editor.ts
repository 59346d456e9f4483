// Bundled apart from the page, which fetches it when an editor is first opened.
import { indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { difference } from "../browser/difference";

export interface Editor {
  /** Can be undone, and leaves the cursor where it is unless the text changes there. */
  replace(text: string): void;
  /** Lights these lines, from 1, until the text changes. */
  light(lines: number[]): void;
}

const lighting = StateEffect.define<DecorationSet>();
const litLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lit, { docChanged, effects }) =>
    effects.find((each) => each.is(lighting))?.value ?? (docChanged ? Decoration.none : lit),
  provide: (field) => EditorView.decorations.from(field),
});

export interface EditorSetup {
  parent: HTMLElement;
  text: string;
  label: string;
  changed(text: string): void;
  /** Ctrl+Enter */
  submit(): void;
}

export function openEditor(setup: EditorSetup): Editor {
  const run = (): boolean => {
    setup.submit();
    return true;
  };
  const view = new EditorView({
    parent: setup.parent,
    doc: setup.text,
    extensions: [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      basicSetup,
      // Escape and then Tab leaves the editor.
      keymap.of([indentWithTab]),
      cpp(),
      litLines,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": setup.label }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) setup.changed(update.state.doc.toString());
      }),
    ],
  });
  return {
    replace: (text) => {
      const { from, to, insert } = difference(view.state.doc.toString(), text);
      if (from < to || insert) view.dispatch({ changes: { from, to, insert } });
    },
    light: (lines) => {
      const { doc } = view.state;
      const marks = [...new Set(lines)]
        .filter((line) => line >= 1 && line <= doc.lines)
        .map((line) => Decoration.line({ class: "lit" }).range(doc.line(line).from));
      view.dispatch({ effects: lighting.of(Decoration.set(marks, true)) });
    },
  };
}
