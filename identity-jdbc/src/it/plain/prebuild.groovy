def example = (new File(readme).getText('UTF-8') =~ /(?s)```java\n(.*?)```/)[0][1]
def main = new File(basedir, 'src/main/java/shop/Main.java')
main.setText(main.getText('UTF-8').replaceFirst(/\/\/ prebuild.*/) { example }, 'UTF-8')
return true
