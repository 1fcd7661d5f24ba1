// Look after a student's work in every notebook that JupyterLab opens.

const SAVE_DELAY = 1000 // milliseconds; helpers/starting/lab.py waits for it after Ctrl-C
const WIDGET = "application/vnd.jupyter.widget-view+json"
const WHOLE_WORDS = ".jp-OutputArea .jp-RenderedText pre { word-break: normal }" // in long messages
const CONFIG = JSON.parse(document.getElementById("jupyter-config-data").textContent)
const workingCopies = CONFIG.workingCopies ?? {} // from the launcher, which a JupyterHub lacks

// JupyterLab's own autosave waits two minutes.
function saveEveryChange(panel, contents) {
  const { context } = panel, save = context.save.bind(context)
  let queue = Promise.resolve(), waiting = false, keptHash = null
  // One step at a time, or a save would take the one before it for another tab's.
  const inTurn = step => (queue = queue.then(step, step))

  /** The file's hash, if something else has changed it: a restart leaves an old tab open. */
  async function changedElsewhere() {
    const file = await contents.get(context.path, { content: false, hash: true }).catch(() => null)
    return file && file.hash !== context.contentsModel.hash ? file.hash : null
  }

  // JupyterLab asks before it overwrites such a change, but a stray key press can answer.
  context.save = () => inTurn(async () => {
    const hash = await changedElsewhere()
    if (hash && hash !== keptHash) {
      await contents.copy(context.path, context.path.split("/").slice(0, -1).join("/"))
      keptHash = hash
    }
    if (!context.isDisposed) await save() // its tab may have been closed meanwhile
  })

  context.model.contentChanged.connect(async () => {
    if (waiting || !context.contentsModel.writable) return
    waiting = true
    await Promise.allSettled([queue, new Promise(resolve => setTimeout(resolve, SAVE_DELAY))])
    waiting = false
    if (!context.isDisposed) context.save().catch(console.warn) // JupyterLab has shown the reason
  })

  // Coming back to a tab with nothing unsaved, take up what was done in the other one.
  const catchUp = () => inTurn(async () => {
    if (!(await changedElsewhere()) || waiting || context.model.dirty) return
    await context.revert()
    showPicturesForDeadWidgets(panel)
  })
  window.addEventListener("focus", catchUp)
  panel.disposed.connect(() => window.removeEventListener("focus", catchUp))
}

// A widget dies with its kernel. Without it, an explorer's output shows the picture saved with it.
async function showPicturesForDeadWidgets({ context, sessionContext }) {
  const outputsOf = ({ outputs = [] }) => Array.from(outputs, (_, at) => outputs.get(at))
  const saved = [...context.model.cells].flatMap(outputsOf)
  await sessionContext.ready
  const reply = await sessionContext.session?.kernel?.requestCommInfo({})
  for (const output of saved) {
    const { [WIDGET]: widget, ...data } = output.data
    if (widget && data["image/png"] && !reply?.content.comms?.[widget.model_id]) {
      output.setData({ data })
    }
  }
}

// The manual's links, and tabs from an earlier version, lead to the course's own notebooks.
async function openWorkingCopy(app, panel, path) {
  await panel.revealed
  await panel.sessionContext.shutdown()
  panel.dispose()
  await app.commands.execute("docmanager:open", { path })
}

function activate(app) {
  document.head.insertAdjacentHTML("beforeend", `<style>${WHOLE_WORDS}</style>`)
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel, context) {
      if (context.path in workingCopies) {
        openWorkingCopy(app, panel, workingCopies[context.path])
        return
      }
      context.ready.then(() => {
        saveEveryChange(panel, app.serviceManager.contents)
        showPicturesForDeadWidgets(panel)
      })
    },
  })
}

export default { id: "knn-course:work", autoStart: true, activate }
