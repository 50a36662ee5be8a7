@param Frame frame
@param Label entity
@param boolean capital = true
<a href="${frame.url(Links.entity(entity.id()))}"><bdi>${capital ? entity.title() : entity.text()}</bdi></a>