def log = new File(basedir, 'build.log').getText('UTF-8').normalize()
['map', 'adapters'].each { folder ->
  def page = new File(new File(readme).parentFile, "docs/$folder/tutorial.md").getText('UTF-8')
  def outputs = (page =~ /(?s)<!-- output: \S+ -->\n```text\n(.*?)```/).collect { it[1] }
  assert outputs
  outputs.each { assert log.contains(it) }
}
assert log.contains('Tests run: 1, Failures: 0, Errors: 0, Skipped: 0')
return true
