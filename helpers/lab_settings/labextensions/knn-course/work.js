export default { id: "knn-course:work", autoStart: true, activate(app) {} }
