// The keyboard during a presentation. JupyterLab's shortcuts edit the notebook, and a clicker
// sends some of them, such as B. So they are all off, except the few that are named here.

const STEPS = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1,
}
const START_SHOW = "F5" // on a clicker; a browser would reload the page
const EDITOR = ".cm-content"
const TEXT_BOX = `${EDITOR}, textarea, input:not([type=checkbox], [type=radio]), .widget-readout`

/** The notebook that is being presented, unless the key is meant for a dialog or a menu. */
function presented(app, event) {
  if (event.target.closest(".jp-Dialog, .lm-Menu")) return null
  const panel = app.shell.currentWidget
  return panel?.hasClass("jp-Deck") && panel.content?.activeCell ? panel.content : null
}

/** Text boxes and sliders keep the keys that they need, but never a clicker's Page Up and Down. */
function controlNeeds({ target, key, isComposing }) {
  if (target.matches(TEXT_BOX)) return isComposing || !key.startsWith("Page")
  return target.matches(".noUi-handle") && key.startsWith("Arrow")
}

/** Ctrl+Enter; in an editor also Shift+Enter and Alt+Enter, which would go on or add a cell. */
function runsCell({ target, key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (key !== "Enter" || target.matches("input")) return false
  return ctrlKey || metaKey || (target.matches(EDITOR) && (shiftKey || altKey))
}

/** An arrow on an editor's first or last line goes on to edit the next cell, such as the hint. */
function leavesEditor({ target, key }, { editor }) {
  if (!target.matches(EDITOR) || target.closest(".jp-mod-completer-active")) return false
  const { line } = editor.getCursorPosition()
  return (key === "ArrowUp" && line === 0) || (key === "ArrowDown" && line === editor.lineCount - 1)
}

/** Save; and in an editor also undo, redo, comment, and plain keys such as Tab and Escape. */
function isHarmlessShortcut({ target, key, ctrlKey, metaKey, altKey }) {
  const inEditor = target.matches(EDITOR)
  if (!ctrlKey && !metaKey) return inEditor && !altKey
  return key === "s" || (inEditor && ["z", "y", "/"].includes(key.toLowerCase()))
}

function turn(notebook, step) {
  const isSkipped = cell => cell?.model.getMetadata("slideshow")?.slide_type === "skip"
  let index = notebook.activeCellIndex + step
  while (isSkipped(notebook.widgets[index])) index += step
  notebook.mode = "command"
  if (notebook.widgets[index]) notebook.activeCellIndex = index
  notebook.activeCell.node.focus({ preventScroll: true })
}

function activate(app) {
  // On a key's way down to what has the focus, take it if it is the deck's.
  window.addEventListener("keydown", event => {
    const notebook = presented(app, event)
    if (!notebook) return
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event
    if (runsCell(event)) {
      notebook.mode = "command"
      app.commands.execute("notebook:run-cell")
    } else if (key in STEPS && !(ctrlKey || metaKey || altKey) && !controlNeeds(event)) {
      turn(notebook, key === " " && shiftKey ? -1 : STEPS[key])
    } else if (key !== START_SHOW && !leavesEditor(event, notebook.activeCell)) {
      return
    }
    event.preventDefault()
    event.stopPropagation()
  }, { capture: true })

  // On its way back up, stop it just short of the document, where JupyterLab listens.
  document.documentElement.addEventListener("keydown", event => {
    if (presented(app, event) && !isHarmlessShortcut(event)) event.stopPropagation()
  })
}

export default { id: "knn-course:deck", autoStart: true, activate }
