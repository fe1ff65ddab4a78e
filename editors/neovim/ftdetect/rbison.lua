-- A grammar in a Cargo package has Rust actions. Any other stays `yacc`, which shows them as C.
vim.filetype.add({
  extension = {
    y = function(path)
      return vim.fs.root(path, 'Cargo.toml') and 'rbison' or 'yacc'
    end,
  },
})
