@import dev.canonid.CanonicalId
@param Frame frame
@param CanonicalId id
<a class="id" href="${frame.url(Links.entity(id))}" title="${id.toString()}">…${Words.brief(id)}</a>