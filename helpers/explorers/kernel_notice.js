// The browser half of KernelNotice. It asks JupyterLab how the kernel is, and not Python,
// since a busy Python may be as silent as a dead one.

const ENDED = ["restarting", "autorestarting", "terminating", "dead"]

// Each explorer calls this once, however many views of it there are.
export default function () {
  const views = new Set()
  let notice = ""

  function initialize({ model }) {
    const kernel = model.widget_manager?.kernel
    if (!kernel?.statusChanged) return // not JupyterLab

    const { gone, outOfReach } = model.get("words")
    function check() {
      if (notice === gone) return // a new kernel knows nothing of this explorer
      if (kernel.isDisposed || ENDED.includes(kernel.status)) notice = gone
      else notice = kernel.connectionStatus === "connected" ? "" : outOfReach
      for (const view of views) view.textContent = notice
    }
    const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]
    for (const signal of signals) signal.connect(check)
    return () => signals.forEach(signal => signal.disconnect(check))
  }

  function render({ el }) {
    el.classList.add("knn-notice")
    el.innerHTML = '<div role="alert"></div>'
    const view = el.firstChild
    view.textContent = notice
    views.add(view)
    return () => views.delete(view)
  }

  return { initialize, render }
}
