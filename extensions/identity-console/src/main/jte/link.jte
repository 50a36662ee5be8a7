@param Frame frame
@param Label entity
@param boolean capital = true
<a href="${frame.url(Links.entity(entity.id()))}"><bdi class="${Words.unbroken(entity.text())}">${capital ? entity.title() : entity.text()}</bdi></a>