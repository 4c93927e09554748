export const describeFactor = ({ description }) => description;
