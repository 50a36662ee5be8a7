['map', 'adapters'].each { folder ->
  def page = new File(new File(readme).parentFile, "docs/$folder/tutorial.md").getText('UTF-8')
  (page =~ /(?s)<!-- file: (\S+) -->\n```\w+\n(.*?)```/).each { block, name, text ->
    def file = new File(basedir, "$folder/$name")
    file.parentFile.mkdirs()
    file.setText(text, 'UTF-8')
  }
}
return true
