// JupyterLab loads an extension as a "module federation" container: an object with `init` and
// `get`. It hands `init` its own packages, so these plugins need no build step.

(window._JUPYTERLAB ??= {})["knn-course"] = {
  init(packages) {
    this.packages = packages
  },
  async get() {
    const [notebookPackage] = Object.values(this.packages["@jupyterlab/notebook"]) // by version
    const [loadNotebook, work, deck, run] = await Promise.all([
      notebookPackage.get(), import("./work.js"), import("./deck.js"), import("./run.js"),
    ])
    return () => [work.default, deck.default, run.default(loadNotebook())]
  },
}
