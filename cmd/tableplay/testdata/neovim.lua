-- Edits job.sql through Neovim's own client, and writes what it saw to seen.txt. It keeps to calls that Neovim 0.7 has too.
local seen = {}

local function wait(what, condition)
  assert(vim.wait(60000, condition, 20), "no " .. what)
end

local function edit()
  vim.cmd("edit job.sql")
  local buffer = vim.api.nvim_get_current_buf()
  local config = { name = "tableplay", cmd = { vim.env.TABLEPLAY, "lsp", "--lang", "en", "--init", "init.sql" }, root_dir = vim.fn.getcwd() }
  if vim.lsp.start then
    vim.lsp.start(config)
  else
    vim.lsp.buf_attach_client(buffer, vim.lsp.start_client(config))
  end
  local function ask(method, line, byte)
    vim.api.nvim_win_set_cursor(0, { line, byte })
    local params = vim.lsp.util.make_position_params(0, "utf-16")
    if method == "codeAction" then
      params = vim.lsp.util.make_range_params(0, "utf-16")
      params.context = { diagnostics = {} }
    end
    local _, answer = next(assert(vim.lsp.buf_request_sync(buffer, "textDocument/" .. method, params, 60000)))
    return assert(answer.result, method .. " gave nothing")
  end

  wait("diagnostic", function() return #vim.diagnostic.get(buffer) > 0 end)
  local mistake = vim.diagnostic.get(buffer)[1]
  local line, byte = mistake.lnum + 1, mistake.col
  table.insert(seen, mistake.code .. " " .. vim.fn.getline(line):sub(byte + 1, mistake.end_col))

  vim.lsp.util.apply_workspace_edit(ask("codeAction", line, byte)[1].edit, "utf-16")
  wait("end of the diagnostic", function() return #vim.diagnostic.get(buffer) == 0 end)
  table.insert(seen, vim.split(ask("hover", line, byte).contents.value, "\n")[1])
  table.insert(seen, ask("completion", line, byte)[1].label)
  local declared = ask("definition", line, byte)[1]
  table.insert(seen, vim.fn.fnamemodify(vim.uri_to_fname(declared.uri), ":t") .. ":" .. declared.range.start.character)
  vim.cmd("write")
end

local ok, problem = pcall(edit)
if not ok then
  table.insert(seen, tostring(problem))
end
vim.fn.writefile(seen, "seen.txt")
vim.cmd("qall!")
