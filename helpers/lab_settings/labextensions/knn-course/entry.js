// JupyterLab loads an extension as a "module federation" container: an object with `init` and
// `get`. These plugins import nothing from JupyterLab, so they need no build step.

(window._JUPYTERLAB ??= {})["knn-course"] = {
  init() {},
  async get() {
    const modules = await Promise.all([import("./work.js"), import("./deck.js")])
    return () => modules.map(module => module.default)
  },
}
