import { defineAssignment, snippet } from "nimgrade";

// Each expression's value, output or error is compared with the reference's. Private fields never are.
const serves = snippet("serves people in turn", {
  python: `
    line = Line()
    line.join("Ada")
    line.join("Bo")
    line.serve()
    line.size()`,
  script: `
    const line = new Line()
    line.join("Ada")
    line.join("Bo")
    line.serve()
    line.size()`,
});

export default defineAssignment({
  id: "template",
  title: "A waiting line",
  file: "line",
  reference: "./solution.py",
  rules: "./rules.md",
  checks: [
    serves,
    snippet("keeps two lines apart", {
      python: 'Line().join("Ada"); Line().size()',
      script: 'new Line().join("Ada"); new Line().size()',
    }),
    snippet("refuses to serve an empty line", { python: "Line().serve()", script: "new Line().serve()" }),
  ],
});
