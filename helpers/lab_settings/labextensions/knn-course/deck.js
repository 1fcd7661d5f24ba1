export default { id: "knn-course:deck", autoStart: true, activate(app) {} }
