// Saves each file that Python sends.

function render({ model }) {
  model.on("msg:custom", ({ name }, [content]) => {
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

export default { render };
