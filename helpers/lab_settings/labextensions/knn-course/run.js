// Run a notebook's cells one at a time, and stop at the first error.
// JupyterLab sends them all at once, and after an error the kernel drops only those that it has
// already received. From a slow browser the others arrive later, and run on old variables.

// For each notebook's model: `last` settles when its last cell is done, and `waiting` holds the
// requests that an error would drop.
const queues = new WeakMap()

function queueOf(model) {
  if (!queues.has(model)) queues.set(model, { last: Promise.resolve(), waiting: new Set() })
  return queues.get(model)
}

/** Like JupyterLab's `runCell`, but only once the cells before this one have succeeded. */
function runInTurn(runCell, request) {
  const { cell, notebook, sessionContext } = request, { model } = cell
  if (model.type !== "code" || sessionContext?.pendingInput) return runCell(request)
  const queue = queueOf(notebook), { waiting } = queue
  const mayFail = model.getMetadata("tags")?.includes("raises-exception")

  async function takeTurn() {
    if (!waiting.delete(request)) {
      if (!cell.isDisposed) model.executionState = "idle"
      return false
    }
    const succeeded = !cell.isDisposed && await runCell(request).catch(error => {
      if (!mayFail) waiting.clear()
      throw error
    })
    if (!succeeded) waiting.clear() // the kernel has gone, or the cell was moved or deleted
    return succeeded
  }

  model.sharedModel.transact(() => model.clearExecution(), false) // false: not a step to undo
  model.executionState = "running"
  waiting.add(request)
  return (queue.last = queue.last.then(takeTurn, takeTurn))
}

// Run All scrolls to the last cell, however early it stops.
async function scrollToError(notebook, failed) {
  notebook.activeCellIndex = notebook.widgets.indexOf(failed)
  await new Promise(requestAnimationFrame) // by now the error is on the page
  await notebook.scrollToItem(notebook.activeCellIndex, "end")
  failed.node.style.scrollMarginBottom = "5em"
  failed.node.scrollIntoView({ block: "end" })
}

function watchForErrors({ content: notebook, sessionContext }) {
  sessionContext.iopubMessage.connect((_, { header, parent_header: request }) => {
    if (header.msg_type !== "error") return
    const asked = cell => cell.outputArea?.future?.msg.header.msg_id === request.msg_id
    const failed = notebook.widgets.find(asked)
    if (!failed) return
    queueOf(notebook.model).waiting = new Set() // a cell that is run from now on is not dropped
    if (notebook.mode !== "edit") scrollToError(notebook, failed)
  })
}

/** It replaces JupyterLab's own executor, which package.json turns off. */
export default ({ INotebookCellExecutor, runCell }) => ({
  id: "knn-course:run",
  autoStart: true,
  provides: INotebookCellExecutor,
  activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", { createNew: watchForErrors })
    // Between two cells the kernel is idle, and takes no notice of an interrupt.
    app.commands.commandExecuted.connect((_, { id }) => {
      if (id === "notebook:interrupt-kernel") {
        queues.get(app.shell.currentWidget?.model)?.waiting.clear()
      }
    })
    return { runCell: request => runInTurn(runCell, request) }
  },
})
