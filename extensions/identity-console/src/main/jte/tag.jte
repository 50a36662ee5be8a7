@import dev.canonid.Alias
@param Alias alias
@param boolean retired = false
<span class="tag${retired ? " retired" : ""}"><bdi class="system">${alias.systemName().value()}</bdi> <bdi>${alias.externalId().value()}</bdi></span>