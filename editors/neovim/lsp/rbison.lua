-- The language server, for `vim.lsp.enable('rbison')`.
return {
  cmd = { 'rbison', 'lsp' },
  filetypes = { 'rbison', 'yacc' },
  root_markers = { 'Cargo.toml', '.git' },
}
