@param Frame frame
@param Slice<?> slice
@param String path
@param String cursor
@param String anchor = "main"
@param String more = "Next page"
@if(!slice.isWhole())
  <p class="pager">
    @if(slice.continued())<a href="${frame.url(path)}#${anchor}">Back to the start</a>@endif
    @if(slice.next() != null)<a class="button small" rel="next" href="${frame.url(Links.with(path, cursor, slice.next()))}#${anchor}">${more}</a>@endif
  </p>
@endif
