export default {
  render: (context) =>
    mount(context, (link) => {
      const cloth = new Cloth(link);
      const editing = new Editing(link, cloth);
      onDrag(cloth.svg, (event) => editing.drag(event));
      return [editing.fileBar(), cloth.node, editing.ballBar(), statusLine(link)];
    }),
};
