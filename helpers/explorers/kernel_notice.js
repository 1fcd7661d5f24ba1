// The browser half of KernelNotice. It asks JupyterLab how the kernel is, and not Python,
// since a busy Python may be as silent as a dead one.

const ENDED = ["restarting", "autorestarting", "terminating", "dead"]
const GONE = "Python has restarted or stopped. To go on, choose Run → Run All Cells."
const OUT_OF_REACH =
  "Python can't be reached. If the course was stopped, start it again, " +
  "and choose Run → Run All Cells in the tab that opens."

// Each explorer calls this once, however many views of it there are.
export default function () {
  const views = new Set()
  let notice = ""

  function initialize({ model }) {
    const kernel = model.widget_manager?.kernel
    if (!kernel?.statusChanged) return // not JupyterLab

    function check() {
      if (notice === GONE) return // a new kernel knows nothing of this explorer
      if (kernel.isDisposed || ENDED.includes(kernel.status)) notice = GONE
      else notice = kernel.connectionStatus === "connected" ? "" : OUT_OF_REACH
      for (const view of views) view.textContent = notice
    }
    const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]
    for (const signal of signals) signal.connect(check)
    return () => signals.forEach(signal => signal.disconnect(check))
  }

  function render({ el }) {
    el.classList.add("knn-notice")
    el.innerHTML = `<div role="alert">${notice}</div>`
    const view = el.firstChild
    views.add(view)
    return () => views.delete(view)
  }

  return { initialize, render }
}
