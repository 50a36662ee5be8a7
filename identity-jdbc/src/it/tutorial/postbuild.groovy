def page = new File(new File(readme).parentFile, 'docs/tutorial.md').getText('UTF-8')
def log = new File(basedir, 'build.log').getText('UTF-8').normalize()
def outputs = (page =~ /(?s)<!-- output: \S+ -->\n```text\n(.*?)```/).collect { it[1] }
assert outputs
outputs.each { assert log.contains(it) }
return true
